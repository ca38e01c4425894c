package reports

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// countWithJUnitParser prints the totals that the file states, then those that its cases add up to.
const countWithJUnitParser = `
import sys, junitparser
report = junitparser.JUnitXml.fromfile(sys.argv[1])
for suite in report:
    print(suite.tests, suite.failures, suite.errors, suite.skipped)
    suite.update_statistics()
    print(suite.tests, suite.failures, suite.errors, suite.skipped)
`

func TestARealReaderAcceptsJUnit(t *testing.T) {
	const python = "/usr/bin/python3" // the one that Debian's python3-junitparser is for
	if exec.Command(python, "-c", "import junitparser").Run() != nil && os.Getenv("WALKTHROUGH_REQUIRE_JUNITPARSER") == "" {
		t.Skip("python3-junitparser is not installed")
	}
	dir, run := sample(t)
	poison(reflect.ValueOf(run), strings.Join(hostile, ""))
	run.Behaviors = run.Behaviors[1:] // a fault for the self-check
	must(t, Write(dir, run))
	out, err := exec.Command(python, "-c", countWithJUnitParser, filepath.Join(dir, "junit.xml")).CombinedOutput()
	if want := "8 1 1 3\n8 1 1 3\n"; err != nil || string(out) != want {
		t.Errorf("got %v\n%s\nwant\n%s", err, out, want)
	}
}
