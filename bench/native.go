package main

// This file builds kernels with the real ispc.

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

type nativeCompiler struct {
	program, version string
	scratch          string
	// cache keeps programs between runs, since ispc takes a second or more over each.
	cache string
}

func findISPC(name, scratch string) (*nativeCompiler, error) {
	version, err := exec.Command(name, "--version").Output()
	if err != nil {
		return nil, fmt.Errorf("cannot run the real ispc: %w\n"+
			"Install it with `micromamba create -p DIR -c conda-forge ispc=1.17`, then pass -ispc DIR/bin/ispc", err)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	title, _, _ := strings.Cut(string(version), "\n")
	fmt.Println(title)
	c := &nativeCompiler{name, string(version), scratch, filepath.Join(cache, "lanewise", "bench")}
	return c, os.MkdirAll(c.cache, 0o755)
}

func (c *nativeCompiler) engine(target string) engine {
	return engine{target, func(k kernel, input []byte) (instance, error) {
		program, err := c.build(k, target)
		if err != nil {
			return nil, err
		}
		return startProcess(input, program)
	}}
}

func (c *nativeCompiler) build(k kernel, target string) (string, error) {
	driver, driverText, err := unpackDriver(c.scratch, "native.c")
	if err != nil {
		return "", err
	}
	flags := []string{"-O2", "--pic", "--woff", "--target=" + target}
	key := sha256.Sum256(fmt.Append(nil, c.version, flags, k.text, driverText))
	program := filepath.Join(c.cache, fmt.Sprintf("%s-%x", k.name, key[:8]))
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	source := filepath.Join(c.scratch, k.file)
	if err := os.WriteFile(source, []byte(k.text), 0o644); err != nil {
		return "", err
	}
	if err := runTool(c.program, append(flags, source, "-o", source+".o")...); err != nil {
		return "", err
	}
	return program, runTool("cc", "-O2", driver, source+".o", "-lm", "-o", program)
}

func runTool(program string, args ...string) error {
	if output, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// unpackDriver copies a driver to where other programs can read it.
func unpackDriver(scratch, name string) (path string, text []byte, err error) {
	if text, err = embedded.ReadFile("drivers/" + name); err != nil {
		return "", nil, err
	}
	path = filepath.Join(scratch, name)
	return path, text, os.WriteFile(path, text, 0o644)
}
