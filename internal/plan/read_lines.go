package plan

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/internal/markdown"
)

// clauseMarks may stand between an action line and its clause.
const clauseMarks = "—–-:("

// lines reads what stands in and under a field such as Action.
func (r *reader) lines(f stated) []Line {
	var lines []Line
	var leading []int // the lines that take the next one's clause
	add := func(in markdown.Inline) {
		if lines = append(lines, r.inlineLines(in)...); strings.HasSuffix(in.Raw(), "` "+leadOn) && lines[len(lines)-1].Clause == "" {
			leading = append(leading, len(lines)-1)
		}
	}
	if !markdown.Blank(f.Value.Raw()) {
		add(f.Value)
	}
	for _, b := range f.under {
		switch b.Kind {
		case markdown.Code:
			lines = append(lines, r.codeLines(b)...)
		case markdown.Paragraph:
			add(b.Inline)
		default:
			lines = append(lines, Line{Prose: strings.TrimSpace(b.Source), Pos: r.pos(b.Line)})
		}
	}
	for _, i := range slices.Backward(leading) {
		if i+1 < len(lines) && lines[i].Prose == "" {
			lines[i].Clause = lines[i+1].Clause
		}
	}
	return lines
}

// inlineLines reads code spans that are action lines, and a clause after the last.
// Text that holds anything else is prose as a whole, so that no part of it is passed over.
func (r *reader) inlineLines(in markdown.Inline) []Line {
	var lines []Line
	for rest := in; ; {
		code, after, found := skipJoint(rest, len(lines) > 0).CutCode()
		do, err := parseLine(code)
		if !found || err != nil {
			return []Line{{Prose: in.Text(), Pos: r.pos(in.Line)}}
		}
		line := Line{Do: do, Pos: r.pos(rest.Line)}
		for _, mark := range clauseMarks {
			if strings.HasPrefix(after.Raw(), string(mark)) {
				if mark != '(' {
					after = after.From(len(string(mark)))
				}
				line.Clause = after.Text()
				return append(lines, line)
			}
		}
		if lines, rest = append(lines, line), after; strings.Trim(rest.Raw(), " .,;"+leadOn) == "" {
			return lines
		}
	}
}

// skipJoint passes over what joins two action lines, or numbers one whose list did not take.
func skipJoint(in markdown.Inline, joined bool) markdown.Inline {
	in = in.TrimLeft(" ,;.→0123456789)")
	for word, rest := cutWord(in); joined && (word == "and" || word == "then"); word, rest = cutWord(in) {
		in = rest
	}
	return in
}

// parseLine also reads a line whose quotes a word processor has curled.
func parseLine(text string) (action.Line, error) {
	if !strings.Contains(text, `"`) {
		text = markdown.Straighten(text)
	}
	return action.Parse(text)
}

func (r *reader) codeLines(b markdown.Block) []Line {
	var lines []Line
	for i, text := range strings.Split(b.Text, "\n") {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		line := Line{Pos: r.pos(b.Line + 1 + i)}
		if do, err := parseLine(text); err == nil {
			line.Do = do
		} else {
			line.Prose = "`" + text + "`"
		}
		lines = append(lines, line)
	}
	return lines
}
