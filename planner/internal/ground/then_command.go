package ground

import (
	"slices"
	"strings"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// thenCommand holds the shapes that say what came of a command, which may be a further one.
func thenCommand() []shape {
	return append(thenOutput(), polar("[subsequent|following] <code> <any2>", furtherCommand), polar("<stream> of <code> <any2>", furtherCommand))
}

func thenOutput() []shape {
	const (
		it     = "[it|command|program|tool|script|process|cli|system] "
		its    = "[its|(command|program|process) ['s]] "
		code   = "[exit|return] [code|status|status code] [of] "
		ends   = "(exit|end|finish|terminate|return|fail|succeed|complete) [with] "
		onto   = " [(on|to|in) [its] <stream>]"
		prints = "(print|write|output|report|show|say|display|list|contain|include|mention|emit|warn) "
	)
	return []shape{
		polar(it+ends+code+"<n> [with <any>] | "+its+"(exit|return) (code|status) [$equal|:] <n> | with (exit|return) (code|status) <n>", afterCommand(func(d *draft, m sentence.Match) bool {
			return d.exitCheck(action.Is, count(m, "n")) && (!m.Has("any") || !d.is.Negated && d.printed(nil, m["any"]))
		})),
		polar(it+"(succeed|(exit|finish|complete) [cleanly|normally|without error]|be successful)", afterCommand(func(d *draft, _ sentence.Match) bool { return d.exitCheck(action.Is, 0) })),
		polar(it+"(fail|be $refuse|"+ends+"(non-zero|nonzero) "+code+"|exit with error) | "+its+"exit (code|status) be (non-zero|nonzero)", afterCommand(func(d *draft, _ sentence.Match) bool {
			return d.exitCheck(action.IsNot, 0)
		})),
		plain(it+"(fail|be $refuse) (with|saying) <any>"+onto, afterCommand(func(d *draft, m sentence.Match) bool {
			return (d.exitChecked() || d.exitCheck(action.IsNot, 0)) && d.printed(m["stream"], m["any"])
		})),
		plain(it+"exit with <any>"+onto, afterCommand(func(d *draft, m sentence.Match) bool { return d.exitChecked() && d.printed(m["stream"], m["any"]) })),
		polar(its+"<stream> <any>", afterCommand(streamIs)),
		polar(its+"<stream> "+prints+"<any> | "+it+prints+"<any>"+onto+" | [i|they|user] see <any>"+onto+" | there be <any> (on|in) <stream> | "+
			"<any> (be (printed|written|output|shown|displayed|listed|reported)|appear)"+onto, afterCommand(func(d *draft, m sentence.Match) bool {
			return d.printed(m["stream"], m["any"])
		})),
		plain("there be no <stream>", afterCommand(func(d *draft, m sentence.Match) bool {
			return d.check(about(d.stream(m["stream"])), action.IsEmpty, nothing)
		})),
		polar("[its] (error|error message|message) (be|$show) <text>", afterCommand(func(d *draft, m sentence.Match) bool {
			return d.check(about(action.AllOutput), action.Contains, text(literal(m["text"][0])))
		})),
	}
}

// afterCommand limits a shape to what a command gave. The run starts it again for a late result only in a step that writes nothing.
func afterCommand(ground func(*draft, sentence.Match) bool) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool {
		return d.lastSurface() == "cli" && d.canWait(d.is.Within == 0 && !d.is.Late || !d.writes().Any()) && ground(d, m)
	}
}

// furtherCommand grounds "`notes list` prints nothing".
func furtherCommand(d *draft, m sentence.Match) bool {
	is, said := d.is, slices.Concat(m["stream"], m["any2"])
	if strings.Contains(d.words, m.Text("code")) && !runCommand(d, sentence.Match{"code": m["code"]}) {
		return false
	}
	d.is, d.is.Tokens = is, said
	return d.allows(m.Text("code")) && d.lastSurface() == "cli" && d.fit(shapes().answers, said)
}

func (d *draft) exitChecked() bool {
	return slices.ContainsFunc(d.checksOfAnswer(), func(l action.Line) bool { return l.Subject.Kind == action.ExitCode })
}

func (d *draft) exitCheck(test action.Test, code int) bool {
	if d.is.Within > 0 {
		return d.miss("how long a command takes cannot be checked")
	}
	return d.check(about(action.ExitCode), test, number(code))
}

var (
	streams = map[string]action.Kind{
		"stdout": action.Output, "standard output": action.Output, "output": action.AllOutput, "terminal": action.AllOutput, "console": action.AllOutput,
		"stderr": action.ErrorOutput, "standard error": action.ErrorOutput, "error output": action.ErrorOutput, "standard error output": action.ErrorOutput,
	}
	failing = words.StemSet("fail error non-zero nonzero refuse reject warn warning")
	exitsBy = grammar.Compile("[<any>] exit [with] [exit] [code|status|status code] [be|of] <n> [<any1>]")
)

func streamNamed(tokens sentence.Tokens) action.Kind {
	if len(tokens) > 1 && tokens[0].In(sentence.Articles) {
		tokens = tokens[1:]
	}
	if tokens[0].Kind == sentence.Quote {
		return ""
	}
	return streams[strings.ToLower(tokens.Text())]
}

// stream is the one that the words name. Plain "output" is the standard output, unless the command is to fail: its message may then be on either.
func (d *draft) stream(named sentence.Tokens) action.Kind {
	if len(named) > 0 && streamNamed(named) != action.AllOutput {
		return streamNamed(named)
	}
	then := sentence.Read(sentence.Tokenize(joined(d.behavior.Then), nil)).Tokens
	if m := exitsBy.Match(then[:min(len(then), mostTokens)]); m != nil && count(m, "n") != 0 || then.Has(failing) {
		return action.AllOutput
	}
	return action.Output
}

func streamIs(d *draft, m sentence.Match) bool {
	c, ok := readClaim(m["any"])
	if !ok || c.test.TakesValue() && (!c.value.IsValue() || len(m["any"]) == 1) || c.test == action.Exists || c.test == action.DoesNotExist {
		return false
	}
	if verb := m["any"][0].Stem; verb == "show" || verb == "say" {
		c.test = action.Contains
	}
	return d.claims(about(d.stream(m["stream"])), c, locus{})
}

var aPrint = grammar.Compile("[exactly] [following] [line|text|message|error|error message|warning|word|string] [$about] [:] <val>")

// printed checks that a command wrote a text, or nothing.
func (d *draft) printed(named, what sentence.Tokens) bool {
	subject := about(d.stream(named))
	if len(what) == 1 && what[0].Is("nothing") || len(what) == 2 && what[0].Is("no") && what[1].Is("output") {
		return d.check(subject, action.IsEmpty, nothing)
	}
	return !slices.ContainsFunc(d.alternatives(what), func(thing sentence.Tokens) bool {
		m := aPrint.Match(thing)
		if m == nil {
			return true
		}
		c := claim{test: action.Contains, value: m["val"][0]}
		if thing[0].Is("exactly") {
			c.test = action.Is
		}
		return !d.claims(subject, c, locus{})
	})
}
