//go:build !nogpu

package buildconfig

const hasGPU = true
