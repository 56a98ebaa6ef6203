// Command cloudflare turns the built site into the Worker's static assets, for build.sh. It is not
// promised API.
package main

import (
	"log"
	"os"

	"github.com/lanewise/lanewise/playground/site"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: cloudflare SITE NEW-FOLDER")
	}
	if err := site.WriteForCloudflare(os.DirFS(os.Args[1]), os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
