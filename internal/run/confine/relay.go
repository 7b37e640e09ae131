package confine

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strconv"
	"strings"
)

const relayVariable = "BRIDGEFUZZ_RELAY"

// Relay is for a program that prints a port of its own loopback, as Pulumi's plugins do. The cell then prints in its place
// the path of a socket that leads there.
func (c *Cell) Relay() { c.Cmd.Env = append(c.Cmd.Env, relayVariable+"=1") }

// relay is the warden's side of that.
func relay(dir Dir, printed io.Reader) error {
	lines := bufio.NewReader(printed)
	line, _ := lines.ReadString('\n')
	port, err := strconv.Atoi(strings.TrimSpace(line))
	if err != nil {
		return errors.New("it printed no port")
	}
	socket := filepath.Join(string(dir), "relay")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	fmt.Println(socket)
	go func() { _, _ = io.Copy(io.Discard, lines) }()
	go func() { // it serves until we exit
		for outer, err := listener.Accept(); err == nil; outer, err = listener.Accept() {
			if inner, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
				go pour(inner, outer)
				go pour(outer, inner)
			}
		}
	}()
	return nil
}

func pour(to io.WriteCloser, from io.Reader) {
	_, _ = io.Copy(to, from)
	_ = to.Close()
}
