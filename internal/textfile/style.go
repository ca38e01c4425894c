package textfile

import (
	"bytes"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Like encodes text as the file at path is encoded, with its byte-order mark
// and line ends, so that an edit changes only the lines that it means to.
// With no such file, it gives plain UTF-8.
func Like(path, text string) []byte {
	saved, _ := os.ReadFile(path)
	codec := map[string]encoding.Encoding{
		"\xef\xbb": unicode.UTF8BOM,
		"\xff\xfe": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xfe\xff": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}[string(saved[:min(len(saved), 2)])]
	if codec == nil {
		codec = unicode.UTF8
	}
	saved, _ = codec.NewDecoder().Bytes(saved)
	if 2*bytes.Count(saved, []byte("\r\n")) > bytes.Count(saved, []byte("\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	data, _ := codec.NewEncoder().Bytes([]byte(text)) // these encodings hold every text
	return data
}
