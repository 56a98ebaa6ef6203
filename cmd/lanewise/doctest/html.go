package doctest

// This file finds samples in HTML, as playground/web/embed/markup.ts does in a browser.

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

const (
	embedTag = "lanewise-playground"
	// wrapperLevels is how far above a <pre> a site generator may name its language.
	wrapperLevels = 2
)

// FromHTML returns the samples of an HTML page.
func FromHTML(page string, content []byte) ([]*Sample, error) {
	root, err := html.Parse(bytes.NewReader(markLines(normalize(content))))
	if err != nil {
		return nil, err
	}
	f := sampleFinder{page: page}
	f.visit(root)
	return f.samples, nil
}

// markLines starts each block and embed with a comment that contains its line number, which the parser does not keep.
func markLines(content []byte) (marked []byte) {
	tokens, number := html.NewTokenizer(bytes.NewReader(content)), 1
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		marked = append(marked, tokens.Raw()...)
		number += bytes.Count(tokens.Raw(), []byte("\n"))
		name, _ := tokens.TagName()
		if kind != html.EndTagToken && (string(name) == "pre" || string(name) == embedTag) {
			marked = fmt.Appendf(marked, "<!--%d-->", number)
		}
	}
	return marked
}

func getLine(node *html.Node) (number int) {
	if node.FirstChild != nil {
		number, _ = strconv.Atoi(node.FirstChild.Data)
	}
	return number
}

type sampleFinder struct {
	page    string
	samples []*Sample
	// latest is the sample that an output block would belong to.
	latest *Sample
}

func (f *sampleFinder) visit(node *html.Node) {
	switch {
	case isElement(node, embedTag):
		f.readEmbed(node)
	case isElement(node, "pre"):
		f.readBlock(node)
	default:
		for child := range node.ChildNodes() {
			f.visit(child)
		}
	}
}

func (f *sampleFinder) start(node *html.Node, language string) *Sample {
	f.latest = newSample(f.page, getLine(node), language)
	f.samples = append(f.samples, f.latest)
	return f.latest
}

func (f *sampleFinder) readBlock(pre *html.Node) {
	switch language := getLanguage(pre); {
	case isLanguage(language):
		f.start(pre, language).addCode(getText(pre), getLine(pre))
	case language == "output" && f.latest != nil:
		f.latest.expectedOutput = new(getText(pre))
		f.latest = nil
	default:
		f.latest = nil
	}
}

func (f *sampleFinder) readEmbed(embed *html.Node) {
	var blocks []*html.Node
	var output *string
	language, _ := getAttribute(embed, "language")
	for node := range embed.Descendants() {
		if isElement(node, "pre") && getLanguage(node) == "output" {
			output = new(getText(node))
		} else if isElement(node, "pre") {
			blocks = append(blocks, node)
			language = cmp.Or(language, getLanguage(node))
		}
	}
	language = cmp.Or(strings.ToLower(language), "ispc")
	sample := f.start(embed, language)
	sample.expectedOutput = output
	_, sample.ignore = getAttribute(embed, "share") // it is on a server, and cannot change
	if !isLanguage(language) {
		sample.reject("language must be ispc or slang, not %q", language)
	} else if blocks == nil {
		sample.reject("the element contains no <pre> block (in Markdown, its opening tag needs a line of its own)")
	}
	for _, name := range settings {
		if value, ok := getAttribute(embed, name); ok {
			sample.apply(name, value)
		}
	}
	for _, pre := range blocks {
		if name, ok := getAttribute(pre, "data-file"); ok {
			sample.startFile(name)
		}
		sample.addCode(strings.TrimRight(getText(pre), " \t\n"), getLine(pre))
	}
}

func isLanguage(name string) bool { return name == "ispc" || name == "slang" }

func isElement(node *html.Node, tag string) bool {
	return node.Type == html.ElementNode && node.Data == tag
}

func getAttribute(node *html.Node, name string) (value string, ok bool) {
	at := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name })
	if at < 0 {
		return "", false
	}
	return node.Attr[at].Val, true
}

// getLanguage looks at a block's <code>, at the block, and at its wrappers.
func getLanguage(pre *html.Node) string {
	var nodes []*html.Node
	for child := range pre.ChildNodes() {
		if isElement(child, "code") {
			nodes = append(nodes, child)
		}
	}
	for node, level := pre, 0; node != nil && level <= wrapperLevels; node, level = node.Parent, level+1 {
		nodes = append(nodes, node)
	}
	for _, node := range nodes {
		classes, _ := getAttribute(node, "class")
		for class := range strings.FieldsSeq(classes) {
			if language, ok := strings.CutPrefix(class, "language-"); ok {
				return strings.ToLower(language)
			}
		}
		if language, ok := getAttribute(node, "data-language"); ok {
			return strings.ToLower(language)
		}
	}
	return ""
}

// getText knows that some highlighters end a line with <br>, or give each a <div>.
func getText(pre *html.Node) string {
	var text []byte
	for node := range pre.Descendants() {
		switch {
		case node.Type == html.TextNode:
			text = append(text, node.Data...)
		case isElement(node, "br"), isElement(node, "div") && len(text) > 0 && text[len(text)-1] != '\n':
			text = append(text, '\n')
		}
	}
	return strings.ReplaceAll(string(text), "\u00a0", " ")
}
