package browser

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// On Windows the browser inherits the pipe's ends as handles, and a flag gives their numbers.
func (p *process) command(binary string, flags []string, ends [2]*os.File) (*exec.Cmd, error) {
	handles := []syscall.Handle{syscall.Handle(ends[0].Fd()), syscall.Handle(ends[1].Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return nil, err
		}
	}
	cmd := exec.Command(binary, append(flags, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))...)
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	return cmd, nil
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have just exited
}
