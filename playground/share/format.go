// This file checks a share's JSON. The browser's end of the format is web/links/program.ts.

package share

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/lanewise/lanewise/playground/drafts"
)

const (
	// formatVersion rises when an older page could misread a share.
	formatVersion = json.Number("1")
	maxBytes      = 512 << 10
	// maxDepth keeps the decoder's recursion within the small stack that a Worker has.
	maxDepth = 32
)

// canonical returns a share with its version, its keys sorted and no spaces, so that the same
// program always has the same id. Fields that it does not know are kept.
func canonical(body []byte) ([]byte, error) {
	fields, err := decode(bytes.TrimPrefix(body, []byte("\uFEFF")))
	if err != nil {
		return nil, err
	}
	if fields["version"] == nil {
		fields["version"] = formatVersion
	}
	if err := check(fields); err != nil {
		return nil, err
	}
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false) // escapes could make a share six times its size
	err = encoder.Encode(fields)
	return content.Bytes(), err
}

func decode(body []byte) (map[string]any, error) {
	if !utf8.Valid(body) {
		return nil, errors.New("the text is not UTF-8")
	}
	if depth(body) > maxDepth {
		return nil, fmt.Errorf("the JSON nests more than %d deep", maxDepth)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, fmt.Errorf("the JSON is malformed (%w)", err)
	}
	fields, isObject := value.(map[string]any)
	if _, err := decoder.Token(); err != io.EOF || !isObject {
		return nil, errors.New("the body must be one JSON object")
	}
	return fields, nil
}

func depth(text []byte) (deepest int) {
	open, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			open++
			deepest = max(deepest, open)
		case c == ']' || c == '}':
			open--
		}
	}
	return deepest
}

func check(fields map[string]any) error {
	if fields["version"] != formatVersion {
		return fmt.Errorf("this server knows only version %s of the format", formatVersion)
	}
	listed, _ := fields["files"].(map[string]any)
	files := map[string]string{}
	for name, value := range listed {
		text, isText := value.(string)
		if !isText {
			return errors.New(`each of the "files" must be a string`)
		}
		files[name] = text
	}
	main, _ := fields["main"].(string)
	return drafts.CheckShared(files, main)
}
