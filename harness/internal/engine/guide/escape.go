package guide

import "strings"

var escape = strings.NewReplacer("\n", " ", `\`, `\\`, "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "|", `\|`, "`", "\\`", "&", `\&`).Replace

func fence(text string) string { return "    " + strings.ReplaceAll(text, "\n", "\n    ") + "\n" }
