//go:build nogpu

package buildconfig

const hasGPU = false
