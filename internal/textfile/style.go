package textfile

import (
	"bytes"
	"errors"
	"os"
	"strings"

	"github.com/natefinch/atomic"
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

// WriteVia is Write through a temporary file of the caller's naming, which it can thus find after a kill.
func WriteVia(path, temporary string, data []byte) error {
	mode := os.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode()
	}
	file, err := os.Create(temporary)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return atomic.ReplaceFile(temporary, path)
}
