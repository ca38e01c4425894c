package account

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"walkthrough/internal/intake"
	"walkthrough/internal/textfile"
	"walkthrough/surfaces/internal/browser"
	"walkthrough/surfaces/internal/fence"
)

// savedPath is where `login` keeps a user's session on a target, as a Playwright storage state.
func savedPath(in *intake.Intake, user string) (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(fence.Origin(in.BaseURL) + " " + user))
	return filepath.Join(config, "walkthrough", "sessions", fmt.Sprintf("%x.json", sum[:8])), nil
}

func loadSaved(in *intake.Intake, user string) *browser.State {
	path, err := savedPath(in, user)
	if err != nil {
		return nil
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil
	}
	return parseState(text)
}

// Save keeps a session for the account, from now on and for later runs, in a file that only its owner can read.
func (a *Account) Save(in *intake.Intake, state browser.State) (path string, err error) {
	if path, err = savedPath(in, a.User); err != nil {
		return "", err
	}
	data, err := json.MarshalIndent(state, "", "  ")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	// Not textfile.Write, which would open a new file to other users.
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return "", err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.saved, a.shared, a.refusal = &state, nil, nil
	return path, os.Chmod(path, 0o600)
}
