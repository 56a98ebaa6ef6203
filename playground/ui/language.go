// This file has what differs between ISPC and Slang, and notices text pasted into the wrong one.

package ui

import (
	"path"
	"slices"
	"strings"

	"github.com/lanewise/lanewise/playground/drafts"
	"github.com/lanewise/lanewise/playground/examples"
	"github.com/lanewise/lanewise/protocol"
)

type language struct {
	id    protocol.Language
	title string
	// template is the text of a new program.
	template string
	// keywords are bits of text that are common in this language and foreign to the other.
	keywords []string
}

var languages = []language{
	{protocol.ISPC, "ISPC", ispcTemplate, []string{"export void", "foreach", "programIndex", "programCount", "varying "}},
	{protocol.Slang, "Slang", slangTemplate, []string{"[shader(", "[numthreads(", "TEST_INPUT", "import playground", "StructuredBuffer<", "SV_"}},
}

const ispcTemplate = `export void main() {
    print("Hello from lanes %\n", programIndex);
}
`

const slangTemplate = `import playground;
import rendering;

[playground::TIME]
uniform float time;

[shader("compute")]
[numthreads(16, 16, 1)]
[playground::CALL::SIZE_OF("outputTexture")]
void draw(uint2 pixel: SV_DispatchThreadID)
{
    drawPixel(pixel, (int2 size) => {
        float2 at = float2(pixel) / float2(size);
        return float4(at, 0.5 + 0.5 * sin(time), 1);
    });
}
`

func (l language) extension() string { return "." + string(l.id) }

func (l language) appearsIn(text string) bool {
	return slices.ContainsFunc(l.keywords, func(sign string) bool { return strings.Contains(text, sign) })
}

func (a *App) listExamples(l language) []examples.Example {
	return slices.DeleteFunc(slices.Clone(a.examples), func(e examples.Example) bool { return path.Ext(e.Main) != l.extension() })
}

func (a *App) isSlang() bool { return drafts.IsSlang(a.draft.Main()) }

// getOtherLanguage returns the one that the open program's name does not imply.
func (a *App) getOtherLanguage() language { return choose(a.isSlang(), languages[0], languages[1]) }

// seemsMisnamed reports that the program has errors, and looks like the other language.
func (a *App) seemsMisnamed() bool {
	return a.build.failed() && a.getOtherLanguage().appearsIn(a.draft.File(a.draft.Main()).Text)
}

func (a *App) switchLanguage() {
	main, extension := a.draft.Main(), a.getOtherLanguage().extension()
	name := strings.TrimSuffix(main, path.Ext(main)) + extension
	for a.draft.File(name) != nil {
		name = strings.TrimSuffix(name, extension) + "2" + extension
	}
	a.showFile(main)
	a.renameFile(name)
}
