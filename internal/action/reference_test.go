package action

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the reference into docs/language.md")

func TestTheManualHoldsTheCurrentReference(t *testing.T) {
	const page, mark = "../../docs/language.md", "-update -->\n\n"
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	written, generated, _ := strings.Cut(string(data), mark)
	if *update {
		if err := os.WriteFile(page, []byte(written+mark+Reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if generated != Reference() {
		t.Error("docs/language.md is out of date; run go test ./internal/action -update")
	}
}
