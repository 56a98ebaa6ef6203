// This file opens files from the visitor's computer, and says which tabs the program does not use.

package ui

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/protocol"
)

// An archive is a zip file or a directory. It is always a program of its own.
type archive struct {
	Name  string `json:"name"`
	Flags string `json:"flags"`
	// IsOrdered is set if the first of its files is meant to be the first tab.
	IsOrdered bool `json:"isOrdered"`
}

// entryPointMarkers tell a Slang program from a module.
var entryPointMarkers = []string{"[shader(", "[numthreads(", "TEST_INPUT", "SV_", "playground::"}

// isProgram reports whether file is neither a module nor included by another file of project.
func isProgram(project drafts.Project, file drafts.File) bool {
	return drafts.IsSource(file.Name) && (!drafts.IsSlang(file.Name) || hasEntryPoint(file)) && !project.Includes(file.Name)
}

func hasEntryPoint(file drafts.File) bool {
	return slices.ContainsFunc(entryPointMarkers, func(marker string) bool { return strings.Contains(file.Text, marker) })
}

// joinsProgram reports whether file belongs in the open program: it is a header, a file that the
// program includes or imports, or a Slang module.
func (a *App) joinsProgram(file drafts.File) bool {
	switch {
	case protocol.LanguageOf(file.Name) == a.getOtherLanguage().id:
		return false
	case !drafts.IsSource(file.Name) || a.draft.Includes(file.Name):
		return true
	}
	return a.isSlang() && a.example == "" && drafts.IsSlang(file.Name) && file.Name != a.draft.Main() && !hasEntryPoint(file)
}

// openFiles adds files to the open program if they all belong there, and otherwise makes a new one.
func (a *App) openFiles(files []drafts.File) {
	if slices.ContainsFunc(files, func(file drafts.File) bool { return !a.joinsProgram(file) }) {
		a.openArchive(archive{}, files)
		return
	}
	a.commitEdits()
	for _, file := range files {
		file.Name = a.findTabFor(file.Name)
		if a.draft.File(file.Name) != nil && a.draft.ID != "" {
			a.draft.ID = ""
			a.notice = notice{text: "The version with the old " + file.Name + " is kept under Your programs."}
		}
		a.draft.Put(file)
	}
	a.filesChanged()
}

// findTabFor returns the name of the only tab with the given base name, or else baseName. A file
// picker does not tell a file's directory.
func (a *App) findTabFor(baseName string) string {
	matches := slices.DeleteFunc(slices.Clone(a.draft.Files), func(file drafts.File) bool { return path.Base(file.Name) != baseName })
	if len(matches) == 1 {
		return matches[0].Name
	}
	return baseName
}

func (a *App) openArchive(source archive, files []drafts.File) {
	var project drafts.Project
	for _, file := range files {
		project.Put(file)
	}
	// Of the Slang files that none imports, the first is compiled, so it should not be a module.
	index := slices.IndexFunc(project.Files, func(file drafts.File) bool { return isProgram(project, file) })
	if index >= 0 && !source.IsOrdered && !isProgram(project, *project.File(project.Main())) {
		project.Active = project.Files[index].Name
		project.MoveActiveToFront()
	}
	project = drafts.NewProject(project.Files...)
	a.open(drafts.Draft{Name: truncate(source.Name, maxProgramNameLength), Project: project, Options: drafts.Options{Flags: source.Flags}}, "")
	a.save()
}

// isIgnored reports whether the latest build succeeded without reading the file with the given name.
func (a *App) isIgnored(name string) bool {
	read := a.build.Outputs.Dependencies
	return a.build.OK && len(read) > 0 && slices.Contains(a.build.fileNames, name) && !slices.Contains(read, name)
}

// canBecomeMain reports whether the file in the editor would be a program of its own as the first tab.
func (a *App) canBecomeMain() bool {
	return isProgram(a.draft.Project, *a.draft.File(a.draft.Active))
}

func (a *App) makeActiveFileMain() {
	a.draft.MoveActiveToFront()
	a.filesChanged()
	a.page.focus(editorSelector)
}

func (a *App) describeIgnoredFile() string {
	verb := choose(a.isSlang() && drafts.IsSource(a.draft.Active), "import", "include")
	return fmt.Sprintf("%s is ignored: %s does not %s it.", a.draft.Active, a.draft.Main(), verb)
}
