package browser

import (
	"bufio"
	"errors"
	"os"
)

// newPipe gives our end of the connection, and the two files that the browser reads and writes.
func newPipe() (ours *pipe, theirs [2]*os.File, err error) {
	theirIn, ourOut, err := os.Pipe()
	if err != nil {
		return nil, theirs, err
	}
	ourIn, theirOut, err := os.Pipe()
	if err != nil {
		return nil, theirs, errors.Join(err, theirIn.Close(), ourOut.Close())
	}
	return &pipe{in: ourIn, out: ourOut, reader: bufio.NewReaderSize(ourIn, 1<<16)}, [2]*os.File{theirIn, theirOut}, nil
}

// pipe carries the protocol's messages, each ended by a zero byte.
type pipe struct {
	in, out *os.File
	reader  *bufio.Reader
}

func (p *pipe) Send(message []byte) error {
	_, err := p.out.Write(append(message, 0))
	return err
}

func (p *pipe) Read() ([]byte, error) {
	message, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return message[:len(message)-1], nil
}

func (p *pipe) Close() error { return errors.Join(p.out.Close(), p.in.Close()) }
