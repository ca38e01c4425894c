package browser

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"
)

// holdBrowser makes the test binary launch a browser, say where it is, and wait to be killed.
const holdBrowser = "WALKTHROUGH_TEST_HOLD_BROWSER"

func holdUntilKilled() {
	b, err := Launch(context.Background(), Options{})
	if err == nil {
		_, err = b.NewTab(context.Background(), Lane{})
	}
	if err == nil {
		fmt.Printf("%d %q\n", b.process.cmd.Process.Pid, b.process.profile.dir)
		time.Sleep(time.Minute)
	}
	os.Exit(1)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}
