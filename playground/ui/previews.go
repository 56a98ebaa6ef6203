// This file makes the previews of the visitor's programs, for the menu.

package ui

import (
	"cmp"
	"strings"

	"github.com/lanewise/lanewise/playground/drafts"
)

type listedDraft struct {
	drafts.Draft
	// title is computed once, since finding the main file reads all the text.
	title, excerpt, thumbnail string
}

func (a *App) previewDrafts(all []drafts.Draft) (listed []listedDraft) {
	templates := []string{ispcTemplate, slangTemplate}
	for _, example := range a.examples {
		templates = append(templates, example.Files[example.Main])
	}
	isTemplateLine := map[string]bool{}
	for line := range strings.Lines(strings.Join(templates, "\n")) {
		isTemplateLine[strings.TrimSpace(line)] = true
	}
	for _, draft := range all {
		excerpt := findExcerpt(draft.File(draft.Main()).Text, isTemplateLine)
		listed = append(listed, listedDraft{draft, draft.Title(), truncate(excerpt, 100), a.library.GetThumbnail(draft.ID)})
	}
	return listed
}

// findExcerpt returns the first line of text that the visitor wrote, or else its first line.
// Directives and lines with no word say little about a program, and are skipped.
func findExcerpt(text string, isTemplateLine map[string]bool) (first string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.Trim(line, "{}/*=-; ") == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "import ") {
			continue
		}
		if !isTemplateLine[line] {
			return line
		}
		first = cmp.Or(first, line)
	}
	return first
}

// storeThumbnail keeps the image that the open program has drawn, and the old one until it has.
func (a *App) storeThumbnail() {
	if a.draft.ID == "" || a.run.state == notStarted {
		return
	}
	if !a.run.hasImage {
		a.library.SetThumbnail(a.draft.ID, "")
	} else if dataURL := query[string](a.page, "captureThumbnail"); dataURL != "" {
		a.library.SetThumbnail(a.draft.ID, dataURL)
	}
}
