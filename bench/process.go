package main

// This file talks to a driver in another process. The driver's last argument is the size of the
// buffers. It reads the input, and then commands of one byte: 't' runs the kernel and responds with
// the CPU nanoseconds as a little-endian int64, and 'o' responds with the output.

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"time"
)

type process struct {
	command   *exec.Cmd
	requests  io.WriteCloser
	responses io.Reader
}

func startProcess(input []byte, program string, args ...string) (instance, error) {
	p := &process{command: exec.Command(program, append(args, strconv.Itoa(bufferSize))...)}
	p.command.Stderr = os.Stderr
	var err error
	if p.requests, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	if p.responses, err = p.command.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	if _, err := p.requests.Write(input); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *process) request(command byte, responseSize int) ([]byte, error) {
	response := make([]byte, responseSize)
	_, err := p.requests.Write([]byte{command})
	if err == nil {
		_, err = io.ReadFull(p.responses, response)
	}
	return response, err
}

func (p *process) run() (time.Duration, error) {
	response, err := p.request('t', 8)
	return time.Duration(little.Uint64(response)), err
}

func (p *process) output() ([]byte, error) { return p.request('o', bufferSize) }

func (p *process) close() error { return errors.Join(p.requests.Close(), p.command.Wait()) }
