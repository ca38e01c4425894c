package result

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"walkthrough/internal/diag"
)

const recordAgain = "restore the file, or record the results again with `walkthrough run`"

// Read loads a results.json. A missing file's error matches fs.ErrNotExist, and
// every error about the file's content is a *diag.Error.
func Read(path string) (*Run, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missingError{diag.At(diag.Pos{File: path}, "there are no results here").Then("record them with `walkthrough run`")}
	}
	if err != nil {
		return nil, err
	}
	return parse(path, data)
}

// missingError reads as its message and also matches fs.ErrNotExist.
type missingError struct{ message *diag.Error }

func (e missingError) Error() string   { return e.message.Error() }
func (e missingError) Unwrap() []error { return []error{e.message, fs.ErrNotExist} }

func parse(path string, data []byte) (*Run, error) {
	pos := diag.Pos{File: path}
	// A Windows shell that redirects `--json` to a file saves it with a byte-order mark.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, diag.At(pos, "the file is not text: %v", err).Then(recordAgain)
	}
	var run Run
	err = json.Unmarshal(data, &run)
	switch {
	case run.Version > Version:
		return nil, diag.At(pos, "these results are version %d, and this build reads version %d", run.Version, Version).
			Then("use a newer walkthrough")
	case err != nil:
		pos.Line = lineOf(err, data)
		return nil, diag.At(pos, "the results are damaged: %s", describe(err)).Then(recordAgain)
	case run.Version < 1:
		return nil, diag.At(pos, `this is not a walkthrough's results: it has no "version"`).
			Then("name the results.json that `walkthrough run` wrote")
	}
	if what := run.unknownVerdict(); what != "" {
		return nil, diag.At(pos, "%s", what).Then(recordAgain)
	}
	return &run, nil
}

func lineOf(err error, data []byte) int {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mistyped.Offset
	} else {
		return 0
	}
	return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n"))
}

func describe(err error) string {
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mistyped.Field == "" {
			return fmt.Sprintf("the file holds a JSON %s, not an object", mistyped.Value)
		}
		return fmt.Sprintf("%q cannot be a JSON %s", mistyped.Field, mistyped.Value)
	}
	return err.Error()
}

func (r *Run) unknownVerdict() string {
	const format = "%q has the verdict %q, which is none of pass, fail, blocked, skipped and observed"
	for _, behavior := range r.Behaviors {
		if behavior.Verdict.Rank() < 0 {
			return fmt.Sprintf(format, behavior.ID, behavior.Verdict)
		}
	}
	for i := range r.Steps {
		if step := &r.Steps[i]; step.Verdict.Rank() < 0 {
			return fmt.Sprintf(format, step.ID, step.Verdict)
		}
	}
	return ""
}

// Encode writes the run as results.json. It holds one step in memory at a
// time, and writes an empty list where a script expects a list.
func (r *Run) Encode(w io.Writer) error {
	head := struct {
		Run
		Steps []Step `json:"steps,omitempty"` // hides the run's own
	}{Run: *r}
	head.Version = Version
	if head.Behaviors == nil {
		head.Behaviors = []Behavior{}
	}
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(head); err != nil {
		return err
	}
	buffer.Truncate(buffer.Len() - len("\n}\n"))
	buffer.WriteString(",\n  \"steps\": [")
	encoder.SetIndent("    ", "  ")
	for i, step := range r.Steps {
		if i > 0 {
			buffer.WriteByte(',')
		}
		buffer.WriteString("\n    ")
		if step.Behaviors == nil {
			step.Behaviors = []string{}
		}
		if err := encoder.Encode(&step); err != nil {
			return err
		}
		buffer.Truncate(buffer.Len() - len("\n"))
		if _, err := buffer.WriteTo(w); err != nil {
			return err
		}
	}
	buffer.WriteString("\n  ]\n}\n")
	_, err := buffer.WriteTo(w)
	return err
}
