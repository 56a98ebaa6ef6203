// Package drafts contains a visitor's programs: the files of each, and the library that keeps them in
// the browser's storage. It is not promised API.
package drafts

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/lanewise/lanewise/protocol"
)

// A File is one tab of the editor.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A Project is the files of one program, in the order of their tabs. It has at least one.
type Project struct {
	Files []File `json:"files"`
	// Active names the file in the editor.
	Active string `json:"active"`
}

// NewProject returns a project that shows its main file.
func NewProject(files ...File) Project {
	project := Project{Files: files}
	project.Active = project.Main()
	return project
}

// Clone returns a copy that later edits of p do not reach.
func (p Project) Clone() Project {
	p.Files = slices.Clone(p.Files)
	return p
}

// File returns the file of that name, or nil.
func (p Project) File(name string) *File {
	for i := range p.Files {
		if p.Files[i].Name == name {
			return &p.Files[i]
		}
	}
	return nil
}

// ListNames returns the names of the files, in order.
func (p Project) ListNames() (names []string) {
	for _, file := range p.Files {
		names = append(names, file.Name)
	}
	return names
}

var headerExtensions = []string{".isph", ".slangh", ".hlsli", ".fxh"}

// IsSource tells a file that is compiled from a header, which is only included.
func IsSource(name string) bool {
	return protocol.LanguageOf(name) != "" && !slices.Contains(headerExtensions, strings.ToLower(path.Ext(name)))
}

// IsSlang reports whether a file is a Slang source file or header.
func IsSlang(name string) bool {
	return protocol.LanguageOf(name) == protocol.Slang
}

// Sources names the files to compile and link: the source files that no file includes or imports.
// With none of those, it is the first file. The first of them decides the language, and in Slang it
// is the only one, since it imports the rest.
func (p Project) Sources() []string {
	included := p.includedNames()
	var sources []string
	for _, file := range p.Files {
		if IsSource(file.Name) && !included.contains(file.Name) {
			sources = append(sources, file.Name)
		}
	}
	if sources == nil {
		return []string{p.Files[0].Name}
	}
	if IsSlang(sources[0]) {
		return sources[:1]
	}
	return slices.DeleteFunc(sources, IsSlang)
}

// Main names the first of the Sources.
func (p Project) Main() string {
	return p.Sources()[0]
}

// Includes reports whether a file of the project includes or imports a file with the given name.
func (p Project) Includes(name string) bool { return p.includedNames().contains(name) }

// A nameSet has the base names of included files, and the moduleKey of imported ones.
type nameSet map[string]bool

func (s nameSet) contains(name string) bool { return s[path.Base(name)] || s[moduleKey(name)] }

func (p Project) includedNames() nameSet {
	names := nameSet{}
	for _, file := range p.Files {
		for line := range strings.Lines(file.Text) {
			code, _, _ := strings.Cut(line, "//")
			if name := includedFile(code); name != "" {
				names[path.Base(strings.ReplaceAll(name, `\`, "/"))] = true
			}
			for statement := range strings.SplitSeq(code, ";") {
				if module := importedModule(statement); module != "" && IsSlang(file.Name) {
					names[moduleKey(module)] = true
				}
			}
		}
	}
	return names
}

// includedFile returns the file that an #include line names, or "".
func includedFile(line string) string {
	directive, isDirective := strings.CutPrefix(strings.TrimSpace(line), "#")
	operand, isInclude := strings.CutPrefix(strings.TrimSpace(directive), "include")
	name := strings.TrimLeft(operand, " \t\"<")
	if end := strings.IndexAny(name, "\">"); isDirective && isInclude && end > 0 {
		return name[:end]
	}
	return ""
}

// importedModule returns what a statement of Slang imports or includes, or "".
func importedModule(statement string) string {
	words := strings.Fields(statement)
	if n := len(words); n >= 2 && n <= 3 && (words[n-2] == "import" || words[n-2] == "__include") {
		return strings.Trim(words[n-1], `"`)
	}
	return ""
}

// moduleKey is the same for a Slang file and for each way to import it: lib/a-b.slang and lib.a_b.
func moduleKey(name string) string {
	name = strings.NewReplacer(".", "/", "_", "-").Replace(strings.TrimSuffix(name, ".slang"))
	return "module " + path.Base(name)
}

// Put adds a file, or replaces the one of the same name, and shows it.
func (p *Project) Put(file File) {
	if existing := p.File(file.Name); existing != nil {
		*existing = file
	} else {
		p.Files = append(p.Files, file)
	}
	p.Active = file.Name
}

// AddHeader adds an empty header, or a Slang module, under a name that is free, and shows it.
func (p *Project) AddHeader() {
	stem, extension := "header", ".isph"
	if IsSlang(p.Main()) {
		stem, extension = "helpers", ".slang"
	}
	name := stem + extension
	for n := 2; p.File(name) != nil; n++ {
		name = fmt.Sprint(stem, n, extension)
	}
	p.Put(File{Name: name})
}

// RemoveActive removes the file in the editor, unless it is the only one, and shows a neighbor.
func (p *Project) RemoveActive() {
	if len(p.Files) == 1 {
		return
	}
	i := slices.IndexFunc(p.Files, func(file File) bool { return file.Name == p.Active })
	p.Files = slices.Delete(p.Files, i, i+1)
	p.Active = p.Files[max(i-1, 0)].Name
}

// MoveActiveToFront makes the file in the editor the first tab.
func (p *Project) MoveActiveToFront() {
	active := *p.File(p.Active)
	p.Files = slices.Insert(slices.DeleteFunc(p.Files, func(file File) bool { return file == active }), 0, active)
}

const maxNameBytes = 255

// RenameActive renames the file in the editor. The error is a sentence for the visitor.
func (p *Project) RenameActive(name string) error {
	switch {
	case name == "":
		return errors.New("a file needs a name")
	case len(name) > maxNameBytes:
		return errors.New("that name is too long")
	case !isRelativePath(name) || strings.ContainsAny(name, `":`): // an #include could not name it
		return errors.New("use a name such as noise.isph or lib/noise.isph")
	case name != p.Active && p.File(name) != nil:
		return errors.New("another file has that name")
	}
	p.File(p.Active).Name = name
	p.Active = name
	return nil
}

// isRelativePath accepts the names that unpack safely from a zip file.
func isRelativePath(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.Contains(name, `\`) && !strings.ContainsFunc(name, unicode.IsControl)
}
