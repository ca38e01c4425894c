package browser

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"walkthrough/internal/result"
	"walkthrough/surfaces/internal/miss"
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

func TestFindSaysHowToGetABrowser(t *testing.T) {
	for _, name := range []string{"WALKTHROUGH_BROWSER", "CHROME_PATH"} {
		t.Setenv(name, "")
	}
	if _, err := Find("no-such-browser", false); err == nil || !strings.Contains(err.Error(), "--browser names") {
		t.Errorf("a wrong flag gives %v", err)
	}
	t.Setenv("CHROME_PATH", os.Args[0])
	if path, err := Find("", false); err != nil || path != os.Args[0] {
		t.Errorf("CHROME_PATH gives %q, %v", path, err)
	}
	t.Setenv("CHROME_PATH", "")
	t.Setenv("PATH", t.TempDir())
	if _, err := Find("", false); len(usualPlaces()) == 0 && (err == nil || !strings.Contains(err.Error(), "install it with")) {
		t.Errorf("an empty PATH gives %v", err)
	}
}

func TestOnlyAbandonedProfilesAreSwept(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var profiles [2]*profile
	for i := range profiles {
		p, err := newProfile()
		if err == nil {
			err = os.Mkdir(filepath.Join(p.dir, "Default"), 0o700)
		}
		if err != nil {
			t.Fatal(err)
		}
		profiles[i] = p
	}
	live, abandoned := profiles[0], profiles[1]
	defer live.remove()
	abandoned.lock.Close()
	sweepProfiles()
	if _, err := os.Stat(abandoned.dir); err == nil {
		t.Error("the abandoned profile is still there")
	}
	if _, err := os.Stat(live.dir); err != nil {
		t.Errorf("the profile in use has gone: %v", err)
	}
}

func TestCrashesAreTheEnvironment(t *testing.T) {
	t.Parallel()
	b, err := Launch(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	tab := newTab(t, b, laneTo(site))
	play(t, tab, "open /text")
	b.conn.post(tab.page().id, proto.PageCrash{})
	eventually(t, "the tab is known to be dead", func() bool { return !tab.Alive() })
	play(t, tab, `title is not "Order 7" => environment crashed`)

	tab = newTab(t, b, laneTo(site))
	play(t, tab, "open /text\ntext \"Order 7\" is shown")
	b.process.kill()
	eventually(t, "the browser is known to be dead", func() bool { return !b.Alive() })
	play(t, tab, "reload => environment has stopped")
	if _, err := b.NewTab(t.Context(), Lane{}); miss.OutcomeOf(err) != result.Environment {
		t.Errorf("a new tab in a dead browser gives %v", err)
	}
}

func TestADeadTargetIsTheEnvironment(t *testing.T) {
	t.Parallel()
	dead := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer dead.Close()
	play(t, borrowTab(t), "open "+dead.URL+"/x => environment could not be loaded")
}

type countingTransport struct{ requests atomic.Int32 }

func (c *countingTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	c.requests.Add(1)
	return http.DefaultTransport.RoundTrip(r)
}

// startRemote runs a browser with site isolation on, as someone else's would have, and gives its address.
func startRemote(t *testing.T) string {
	t.Helper()
	binary, err := Find("", false)
	if err != nil {
		t.Fatal(err)
	}
	profile, err := newProfile()
	if err != nil {
		t.Fatal(err)
	}
	p := &process{profile: profile, exited: make(chan struct{})}
	t.Cleanup(p.stop)
	wire, err := p.start(binary, append(sandboxFlags(), "--headless", "--disable-gpu", "--site-per-process", "--remote-debugging-port=0",
		"--user-data-dir="+profile.dir, "--proxy-server="+deadProxy))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { wire.Close() })
	var port string
	eventually(t, "the browser listens", func() (written bool) {
		text, _ := os.ReadFile(filepath.Join(profile.dir, "DevToolsActivePort"))
		port, _, written = strings.Cut(string(text), "\n")
		return written
	})
	return "http://127.0.0.1:" + port
}

func TestRemoteBrowserIsServedThroughTheTransport(t *testing.T) {
	t.Parallel()
	b, err := Launch(t.Context(), Options{URL: startRemote(t)})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	lane, transport := laneTo(site), &countingTransport{}
	lane.Transport = transport
	play(t, newTab(t, b, lane), `
		open /frames
		text "Tracking ZX-1" is shown
		click button "Far below" in frame "Partner"
		text "Pressed Far below" is shown
		fill field "Inner name" in frame "Partner" with "Ann"
		value of field "Inner name" is "Ann"
		open /fields
		click button "Submit"
		text "Sent by POST" is shown`)
	if sent := transport.requests.Load(); sent < 4 {
		t.Errorf("the transport served %d requests", sent)
	}
}
