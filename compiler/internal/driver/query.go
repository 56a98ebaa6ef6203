package driver

// This file runs the front ends for an editor.

import (
	"cmp"
	"slices"

	"github.com/lanewise/lanewise/compiler/internal/editor"
	ispc "github.com/lanewise/lanewise/compiler/internal/ispc/check"
	ispclibrary "github.com/lanewise/lanewise/compiler/internal/ispc/stdlib"
	"github.com/lanewise/lanewise/compiler/internal/preprocess"
	"github.com/lanewise/lanewise/compiler/internal/service"
	slang "github.com/lanewise/lanewise/compiler/internal/slang/check"
	slanglibrary "github.com/lanewise/lanewise/compiler/internal/slang/stdlib"
	"github.com/lanewise/lanewise/internal/buildconfig"
	"github.com/lanewise/lanewise/protocol"
	"github.com/lanewise/lanewise/source"
)

// runQuery reports whether the query is finished. If not, the program is to be compiled as usual.
func (c *compilation) runQuery() bool {
	query := *c.request.Query
	c.stage = "the editor service"
	name := cmp.Or(query.File, c.request.Main)
	file, ok := c.open(name)
	switch {
	case !ok:
		c.rejectRequest("there is no file called %q", name)
	case c.request.Language == protocol.LIR:
		return query.Kind != protocol.Problems
	case query.Kind == protocol.Problems:
		// Only a program with an entry point is complete, so that the later stages can check it.
		e := &editorFrontEnd{compilation: c}
		e.check(c.request.Main, frontEndRecords{}, c.diags)
		return c.failed() || e.slang == nil || len(e.slang.EntryPoints) == 0
	default:
		var err error
		if c.result.Answer, err = service.Answer(query, file, c.request.Language, &editorFrontEnd{compilation: c}); err != nil {
			c.rejectRequest("%v", err)
		}
	}
	return true
}

// An editorFrontEnd is a service.FrontEnd. It keeps the program that it checked last.
type editorFrontEnd struct {
	*compilation
	ispc  *ispc.Program
	slang *slang.Program
	// isSound says that the program had no errors.
	isSound bool
}

// frontEndRecords are where the front end records what it finds. Slang's includes its preprocessor's.
type frontEndRecords struct {
	preprocessor *preprocess.Info
	ispc         *ispc.Info
	slang        *slang.Info
}

// Resolve checks the source that includes the word's file or, if none does, that file alone.
func (e *editorFrontEnd) Resolve(word editor.Word) (r *editor.Resolution) {
	file := word.Pos.File
	e.files[file.Name] = file
	for _, name := range append(e.sourceNames(), file.Name) {
		records := frontEndRecords{&preprocess.Info{}, &ispc.Info{}, &slang.Info{}}
		e.check(name, records, &source.Diagnostics{Unread: true})
		if r = (&editor.Resolution{}); e.request.Language == protocol.ISPC {
			records.preprocessor.Resolve(word, r)
			records.ispc.Resolve(word, r)
		} else if buildconfig.HasSlang {
			records.slang.Resolve(word, r)
		}
		if r.Macros != nil || r.Preprocessed != nil || name == file.Name {
			break
		}
	}
	return r
}

// ListOccurrences checks each source and, if none of them includes the first of files, that one alone.
func (e *editorFrontEnd) ListOccurrences(files ...*source.File) (occurrences []editor.Occurrence, errorCount int) {
	for _, file := range files {
		e.files[file.Name] = file
	}
	isIncluded := func(o editor.Occurrence) bool { return o.Pos.File == files[0] }
	for n, name := range append(e.sourceNames(), files[0].Name) {
		if n == len(e.sourceNames()) && (slices.Contains(e.sourceNames(), name) || slices.ContainsFunc(occurrences, isIncluded)) {
			break
		}
		records, diags := frontEndRecords{&preprocess.Info{}, &ispc.Info{}, &slang.Info{}}, &source.Diagnostics{Unread: true}
		e.check(name, records, diags)
		errorCount += diags.ErrorCount()
		if e.request.Language == protocol.ISPC {
			occurrences = slices.Concat(occurrences, records.preprocessor.ListOccurrences(), records.ispc.ListOccurrences(name))
		} else if buildconfig.HasSlang {
			occurrences = append(occurrences, records.slang.ListOccurrences()...)
		}
	}
	return occurrences, errorCount
}

func (e *editorFrontEnd) check(name string, records frontEndRecords, diags *source.Diagnostics) {
	c := *e.compilation
	c.diags, c.records = diags, records
	file, _ := c.open(name)
	if c.request.Language == protocol.ISPC {
		e.ispc = c.checkISPC(file, c.request.Lanes)
	} else if buildconfig.HasSlang {
		e.slang = c.checkSlang(file)
	}
	e.isSound = !c.failed()
}

func (e *editorFrontEnd) Doc(name string) string {
	if e.request.Language == protocol.ISPC || !buildconfig.HasSlang {
		return ispclibrary.Doc(name)
	}
	return slanglibrary.Doc(name)
}

func (e *editorFrontEnd) Refine(s *editor.Symbol, kind protocol.QueryKind) {
	if s.Linkage != "" && len(e.request.Link) > 0 {
		e.findDefinition(s)
	}
	if buildconfig.HasSlang && s.IsLocal && kind == protocol.Hover && e.isSound && len(e.slang.EntryPoints) > 0 {
		if fact := e.variability(s); fact != "" {
			s.Facts = append([]string{fact}, s.Facts...)
		}
	}
}

// findDefinition moves a symbol to the linked file that defines it.
func (e *editorFrontEnd) findDefinition(s *editor.Symbol) {
	for _, name := range e.sourceNames() {
		e.check(name, frontEndRecords{}, &source.Diagnostics{Unread: true})
		for _, f := range e.ispc.Functions {
			if f.Mangled == s.Linkage && f.Body != nil && !f.Static {
				s.Pos = f.Pos
			}
		}
		for _, v := range e.ispc.Globals {
			if v.Mangled == s.Linkage && !v.Extern && !v.Static {
				s.Pos = v.Pos
			}
		}
	}
}
