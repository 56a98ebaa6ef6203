// Command empty has nothing but the self-test.
package main

import _ "github.com/lanewise/lanewise/wasm/shrink/selftest"

func main() {}
