// Command projects counts the ISPC files under a directory that build to objects.
//
//	go run ./bench/projects DIRECTORY [FLAGS OF BUILD...]
//
// It prints the first error of each file that fails.
package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lanewise/lanewise/compileflags"
	"github.com/lanewise/lanewise/compiler"
	"github.com/lanewise/lanewise/protocol"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: projects DIRECTORY [FLAGS OF BUILD...]")
	}
	request, err := compileflags.Parse(strings.Join(os.Args[2:], " "))
	if err != nil {
		log.Fatal(err)
	}
	request.Emit = []protocol.Kind{protocol.Object}
	built, total, start := 0, 0, time.Now()
	err = filepath.WalkDir(os.Args[1], func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".ispc" {
			total++
			if request.Main = filepath.ToSlash(path); buildObject(request) {
				built++
			}
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d of %d files built in %.1f s\n", built, total, time.Since(start).Seconds())
}

func buildObject(request protocol.Request) bool {
	result := compiler.CompileFrom(request, func(path string) (string, bool) {
		text, err := os.ReadFile(path)
		return string(text), err == nil
	})
	if n := slices.IndexFunc(result.Diagnostics, func(d protocol.Diagnostic) bool { return d.Severity == protocol.Error }); n >= 0 {
		d := result.Diagnostics[n]
		fmt.Printf("%s: %s:%d: %s\n", request.Main, d.File, d.Line, d.Message)
	} else if !result.OK {
		fmt.Printf("%s: %s\n", request.Main, result.Fault)
	}
	return result.OK
}
