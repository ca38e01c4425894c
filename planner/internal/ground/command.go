package ground

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"walkthrough/internal/action"
	"walkthrough/planner/internal/sentence"
	"walkthrough/planner/internal/words"
)

// whenCommand holds the shapes that start a program.
func whenCommand() []shape {
	return []shape{
		plain("[<who1>] (run|execute|invoke|call|type|enter|start|launch|issue|use) [command] <text> [command] [(in|on|at|from) (terminal|shell|command line|console)]", runCommand),
	}
}

func runCommand(d *draft, m sentence.Match) bool {
	line := strings.TrimPrefix(m.Text("text"), "$ ")
	program, _, _ := strings.Cut(line, " ")
	plainly := d.is.Tokens.Has(words.StemSet("run execute command terminal shell")) && m["text"][0].Kind == sentence.Code
	allows := func(c string) bool { return strings.HasPrefix(line+" ", c+" ") || strings.HasSuffix(c, "/"+program) }
	if !slices.ContainsFunc(d.Intake.Commands, allows) {
		return plainly && d.miss("the intake's Allowed commands do not list `%s`", program)
	}
	args, ok := shellWords(line)
	if !ok {
		return d.miss("a step starts one program without a shell, so pipes, redirections and variables cannot be used")
	}
	if _, known := d.cast.account(m["who1"], d.actor); m.Has("who1") && !known && !m["who1"][len(m["who1"])-1].In(people) {
		return false
	}
	return d.settle() && d.add(action.Line{Verb: action.Run, Args: args})
}

// shellWords splits a command line that asks nothing of a shell but quoting.
func shellWords(line string) ([]action.Text, bool) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 {
		return nil, false
	}
	call, simple := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !simple || len(call.Assigns) > 0 || len(file.Stmts[0].Redirs) > 0 || file.Stmts[0].Background {
		return nil, false
	}
	syntax.Walk(call, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.ParamExp, *syntax.CmdSubst, *syntax.ArithmExp, *syntax.ProcSubst:
			simple = false
		}
		return simple
	})
	if !simple {
		return nil, false
	}
	plain, err := expand.Fields(&expand.Config{}, call.Args...)
	args := make([]action.Text, len(plain))
	for i, arg := range plain {
		args[i] = action.Literal(arg)
	}
	return args, err == nil
}

var lookingCommands = words.NewSet("list ls show get status info version help search find describe view print count log diff inspect --version -V --help -h")

// onlyReads reports whether a command's own words say that it only looks.
func onlyReads(args []action.Text) bool {
	var plain []string
	for _, arg := range args[1:] {
		plain = append(plain, arg.Plain())
	}
	if slices.Contains(plain, "--help") {
		return true
	}
	changes := words.LooksLikeAction(strings.Join(plain, " ")) || anyIn(creating, words.Stems(strings.Join(plain, " "))) || anyIn(editing, words.Stems(strings.Join(plain, " ")))
	return !changes && slices.ContainsFunc(plain[:min(len(plain), 2)], func(arg string) bool { return lookingCommands[arg] })
}

// thenCommand holds the shapes that say what came of a command.
func thenCommand() []shape {
	const (
		it     = "[it|command|program|tool|script|process|cli]"
		stdout = "(output|stdout|standard output)"
		stderr = "(stderr|standard error|error output)"
	)
	return []shape{
		polar(it+" (exit|end|finish|terminate|return|fail|succeed) [with] [exit|return] [code|status] [of] <n> | [its] (exit|return) (code|status) $equal <n> | with (exit|return) (code|status) <n>", afterCommand(func(d *draft, m sentence.Match) bool {
			return d.check(about(action.ExitCode), action.Is, number(count(m, "n")))
		})),
		polar(it+" (succeed|exit [cleanly|normally]|be successful)", exits(action.Is)),
		polar(it+" (fail|(exit|fail) [with] (non-zero|nonzero) [exit] [code|status]|exit with error) | [its] exit (code|status) be (non-zero|nonzero)", exits(action.IsNot)),
		polar("[its] "+stderr+" ($show|start with|end with) [line|text|message|error] <val> | "+it+" (print|write|report|show|say|output) [line|text|message|error] <val> (on|to|in) "+stderr+" | <val> be (printed|written|shown) (on|to) "+stderr, prints(action.ErrorOutput)),
		polar("[its] "+stdout+" ($show|start with|end with) [line|text|message] <val> | "+it+" (print|write|output|$show) [line|text|message] <val> [(on|to|in) "+stdout+"] | [line|text|message] <val> (be (printed|written|output)|$appear) [(on|to|in) "+stdout+"]", prints(action.Output)),
		polar("[its] "+stdout+" (be|equal) [exactly] <val>", afterCommand(func(d *draft, m sentence.Match) bool {
			return d.check(about(action.Output), action.Is, text(literal(m["val"][0])))
		})),
		polar("[its] "+stderr+" be empty | nothing be (printed|written) (on|to) "+stderr, silent(action.ErrorOutput)),
		polar("[its] "+stdout+" be empty | "+it+" (print|output) nothing | nothing be printed", silent(action.Output)),
	}
}

func afterCommand(ground func(*draft, sentence.Match) bool) func(*draft, sentence.Match) bool {
	return func(d *draft, m sentence.Match) bool { return d.lastSurface() == "cli" && ground(d, m) }
}

func exits(test action.Test) func(*draft, sentence.Match) bool {
	return afterCommand(func(d *draft, _ sentence.Match) bool { return d.check(about(action.ExitCode), test, number(0)) })
}

func silent(stream action.Kind) func(*draft, sentence.Match) bool {
	return afterCommand(func(d *draft, _ sentence.Match) bool { return d.check(about(stream), action.IsEmpty, nothing) })
}

func prints(stream action.Kind) func(*draft, sentence.Match) bool {
	return afterCommand(func(d *draft, m sentence.Match) bool {
		return d.check(about(stream), d.textTest(), text(literal(m["val"][0])))
	})
}

// textTest is Contains, unless the clause says where in the text.
func (d *draft) textTest() action.Test {
	for i, t := range d.is.Tokens[1:] {
		if before := d.is.Tokens[i]; t.Is("with") && (before.Stem == "start" || before.Stem == "begin") {
			return action.StartsWith
		} else if t.Is("with") && before.Stem == "end" {
			return action.EndsWith
		}
	}
	return action.Contains
}

// lastSurface is where the step last did something.
func (d *draft) lastSurface() string {
	for _, e := range slices.Backward(d.entries) {
		if surface := e.Do.Surface(); surface != "" && e.Do.Verb != action.Check && e.Do.Verb != action.Remember {
			return surface
		}
	}
	return ""
}
