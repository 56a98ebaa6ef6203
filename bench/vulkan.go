package main

// This file runs a Slang kernel's SPIR-V on Mesa's lavapipe.

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/lanewise/lanewise/protocol"
)

func newVulkanEngine(scratch string) (engine, error) {
	driver, _, err := unpackDriver(scratch, "vulkan.c")
	if err != nil {
		return engine{}, err
	}
	program := filepath.Join(scratch, "vulkan")
	if err := runTool("cc", "-O1", driver, "-lvulkan", "-o", program); err != nil {
		return engine{}, fmt.Errorf("%w\nInstall Vulkan with `apt-get install libvulkan-dev mesa-vulkan-drivers`", err)
	}
	return engine{"lavapipe", func(k kernel, input []byte) (instance, error) {
		outputs, err := compileKernel(k.name+".slang", k.slangText, protocol.Request{Emit: []protocol.Kind{protocol.SPIRV}})
		if err != nil {
			return nil, err
		}
		path := filepath.Join(scratch, k.name+".spv")
		if err := os.WriteFile(path, outputs.SPIRV, 0o644); err != nil {
			return nil, err
		}
		return startProcess(input, program, path, k.groups)
	}}, nil
}
