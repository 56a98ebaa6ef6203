package host

// This file compiles a module to machine code, and instantiates it.

import (
	"context"
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/lanewise/lanewise/host/internal/preempt"
	"github.com/lanewise/lanewise/protocol"
)

const envModule = "env"

// CompileOptions control Compile. The zero value is ready to use.
type CompileOptions struct {
	// DisableYield runs the module's code unchanged. A call then blocks garbage collection until it
	// returns, and a context cannot interrupt it.
	DisableYield bool
}

// A Module is machine code, which its instances share. It is safe for concurrent use, and the
// garbage collector frees it.
type Module struct {
	runtime  wazero.Runtime
	compiled wazero.CompiledModule
	// sharedMemory defines the memory of a module that was built for threads, and is otherwise nil.
	sharedMemory wazero.CompiledModule
	// envImports names the extern "C" functions that it imports.
	envImports []string
}

// Compile translates a module to machine code.
func Compile(module []byte, options CompileOptions) (*Module, error) {
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesThreads)
	m := &Module{runtime: wazero.NewRuntimeWithConfig(context.Background(), config)}
	if err := m.compile(module, options); err != nil {
		return nil, fmt.Errorf("cannot load the module: %w", err)
	}
	return m, nil
}

func (m *Module) compile(module []byte, options CompileOptions) (err error) {
	ctx := context.Background()
	if !options.DisableYield {
		if module, err = preempt.AddYieldPoints(module); err != nil {
			return err
		}
	}
	if m.compiled, err = m.runtime.CompileModule(ctx, module); err != nil {
		return err
	}
	if m.compiled.ExportedMemories()[protocol.ExportMemory] == nil {
		return fmt.Errorf("it does not export %q", protocol.ExportMemory)
	}
	importsWASI := false
	for _, function := range m.compiled.ImportedFunctions() {
		switch moduleName, name, _ := function.Import(); moduleName {
		case wasi_snapshot_preview1.ModuleName:
			importsWASI = true
		case envModule:
			m.envImports = append(m.envImports, name)
		default:
			return fmt.Errorf("%w: %s.%s", ErrMissingImport, moduleName, name)
		}
	}
	if importsWASI {
		if _, err := wasi_snapshot_preview1.Instantiate(ctx, m.runtime); err != nil {
			return err
		}
	}
	if m.compiled.ExportedFunctions()[protocol.ExportWork] != nil && len(m.compiled.ImportedMemories()) > 0 {
		m.sharedMemory, err = m.runtime.CompileModule(ctx, encodeSharedMemoryModule())
	}
	return err
}

// Instantiate makes an instance with its own memory, imports and threads. The caller must Close it.
func (m *Module) Instantiate(options Options) (*Instance, error) {
	initialSize := int64(m.compiled.ExportedMemories()[protocol.ExportMemory].Min()) * pageSize
	memory, err := newLinearMemory(initialSize, options.MemoryLimit)
	if err != nil {
		return nil, fmt.Errorf("cannot load the module: %w", err)
	}
	instance := &Instance{&instanceState{memory: memory, stderr: &recorder{next: options.Stderr}, exports: map[string]*export{}}}
	instance.exclusive = &Instance{instance.instanceState}
	if err := instance.instantiate(m, options); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot load the module: %w", err), instance.Close())
	}
	return instance, nil
}

func (i *Instance) instantiate(m *Module, options Options) (err error) {
	imported := map[string]api.Module{}
	ctx := experimental.WithImportResolver(context.Background(), func(name string) api.Module { return imported[name] })
	ctx = experimental.WithMemoryAllocator(ctx, i.memory)
	if len(m.envImports) > 0 {
		i.id = lastInstanceID.Add(1)
		if imported[envModule], err = i.instantiateImports(ctx, m, options.Imports); err != nil {
			return err
		}
	}
	if m.sharedMemory != nil {
		if imported[protocol.ThreadsModule], err = i.addModule(ctx, m, m.sharedMemory, wazero.NewModuleConfig()); err != nil {
			return err
		}
	}
	config := wazero.NewModuleConfig().WithStartFunctions().WithSysWalltime().WithSysNanotime().
		WithStdout(options.Stdout).WithStderr(i.stderr)
	newThreadModule := func() (api.Module, error) { return i.addModule(ctx, m, m.compiled, config) }
	if i.module, err = newThreadModule(); err != nil || m.sharedMemory == nil {
		return err
	}
	return i.startWorkers(options.Threads, newThreadModule)
}

func (i *Instance) instantiateImports(ctx context.Context, m *Module, imports map[string]any) (api.Module, error) {
	builder := m.runtime.NewHostModuleBuilder(envModule)
	for _, name := range m.envImports {
		if imports[name] == nil {
			return nil, fmt.Errorf("%w: %s.%s", ErrMissingImport, envModule, name)
		}
		builder.NewFunctionBuilder().WithFunc(imports[name]).Export(name)
	}
	compiled, err := builder.Compile(ctx)
	if err != nil {
		return nil, fmt.Errorf("invalid import: %w", err)
	}
	i.resources = append(i.resources, compiled)
	return i.addModule(ctx, m, compiled, wazero.NewModuleConfig())
}
