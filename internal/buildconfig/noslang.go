//go:build noslang

package buildconfig

const hasSlang = false
