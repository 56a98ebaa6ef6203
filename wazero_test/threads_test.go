package wazero_test

// These tests check the values that threads compute while they contend.

import (
	"errors"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/lanewise/lanewise/host"
	"github.com/lanewise/lanewise/protocol"
)

func compileForThreads(t *testing.T, name string, request protocol.Request) protocol.Result {
	t.Helper()
	text, err := os.ReadFile(path.Join("testdata/threads", name))
	must(t, err)
	request.Files, request.Main, request.Threads = map[string]string{name: string(text)}, name, true
	result := compile(request)
	must(t, getError(result))
	return result
}

func loadOnThreads(t *testing.T, result protocol.Result, threads int) (*host.Instance, *strings.Builder) {
	t.Helper()
	var printed strings.Builder
	return instantiate(t, result, host.Options{Stdout: &printed, Threads: threads}), &printed
}

// checkLines requires complete lines, and those of each task in their order.
func checkLines(t *testing.T, printed string, expected int) {
	t.Helper()
	next, count := map[int]int{}, 0
	for line := range strings.Lines(printed) {
		var task int
		if _, err := fmt.Sscanf(line, "task %d", &task); err != nil || line != fmt.Sprintf("task %d says %d and %d\n", task, next[task], next[task]+task) {
			t.Fatalf("line %d is %q", count, line)
		}
		next[task]++
		count++
	}
	if count != expected {
		t.Errorf("%d lines were printed, expected %d", count, expected)
	}
}

func TestTasksUnderContention(t *testing.T) {
	for _, c := range []struct {
		request protocol.Request
		threads int
	}{{protocol.Request{}, 4}, {protocol.Request{Lanes: 4}, 1}, {protocol.Request{Lanes: 4, Optimize: protocol.O0}, 2}} {
		instance, printed := loadOnThreads(t, compileForThreads(t, "contention.ispc", c.request), c.threads)
		for name, expected := range map[string]int{
			"threadsAtWork": c.threads, "atomics": 1, "maskedStores": 1, "heapAndStacks": 1, "nested": 6765, "copiedArguments": 1,
		} {
			if got, err := instance.Call(name); got != int32(expected) {
				t.Errorf("%d threads: %s gave %v, %v; expected %d", c.threads, name, got, err, expected)
			}
		}
		_, err := instance.Call("chorus")
		must(t, err)
		checkLines(t, strings.TrimSuffix(strings.TrimPrefix(printed.String(), "first\n"), "last\n"), 16*200)
	}
}

func TestFailureOnAnotherThread(t *testing.T) {
	result := compileForThreads(t, "contention.ispc", protocol.Request{TrapLines: true})
	for how, expected := range []struct {
		err  error
		text string
	}{{host.ErrTrap, "divide by zero"}, {host.ErrAssertion, "zero == 1"}, {host.ErrStackOverflow, ""}} {
		instance, _ := loadOnThreads(t, result, 3)
		_, err := instance.Call("fail", how, 0)
		if !errors.Is(err, expected.err) || !strings.Contains(err.Error(), expected.text) || !strings.Contains(err.Error(), "contention.ispc:") {
			t.Errorf("got %v, expected %v", err, expected)
		}
		if _, err := instance.Call("nested"); !errors.Is(err, host.ErrStopped) {
			t.Errorf("a later call gave %v", err)
		}
	}
}

func TestGroupsUnderContention(t *testing.T) {
	const groups = 30 * 20 * 4
	expected := fmt.Sprintf("%d %d %d 0 %d %d %d.000000 9 9", 50*groups, 1-groups, groups-1, 100*groups, groups*(groups-1)/2, 25*groups)
	for _, level := range []protocol.Level{protocol.O2, protocol.O0} {
		request := protocol.Request{Run: true, Optimize: level, Dispatch: &[3]int{30, 20, 4}, Defines: []string{"SPEAK"}}
		result := compileForThreads(t, "groups.slang", request)
		instance, printed := loadOnThreads(t, result, 4)
		var dump strings.Builder
		_, err := compute(instance, result.Plan.Compute, &dump)
		must(t, err)
		checkLines(t, printed.String(), groups)
		var got []string
		for line := range strings.Lines(dump.String()) {
			if !strings.HasPrefix(line, "type") {
				got = append(got, strings.TrimSpace(line))
			}
		}
		if strings.Join(got, " ") != expected {
			t.Errorf("%s: got %v, expected %s", level, got, expected)
		}
	}
}

func TestAutoThreads(t *testing.T) {
	const kernel = "//TEST_INPUT: ubuffer(data=[0], stride=4):out,name=b\nRWStructuredBuffer<int> b;\n" +
		`[shader("compute")] [numthreads(4, 1, 1)] void computeMain() { InterlockedAdd(b[0], 1); %s }`
	for _, c := range []struct {
		name, text string
		groups     int
		expected   bool
	}{
		{"a.ispc", `export void main() { print("%\n", num_cores()); }`, 0, false},
		{"a.ispc", `uniform int n[9]; task void t() { n[taskIndex] = 1; } export void main() { launch[9] t(); sync; print("%\n", n[8]); }`, 0, true},
		{"a.ispc", `void say() { print("x"); } task void t() { say(); } export void main() { launch[9] t(); }`, 0, false},
		{"a.ispc", `void say() { print("x"); } void (* uniform p)() = say; task void t() { p(); } export void main() { launch[9] t(); }`, 0, false},
		{"a.slang", fmt.Sprintf(kernel, ""), 4, false},
		{"a.slang", fmt.Sprintf(kernel, ""), 64, true},
		{"a.slang", fmt.Sprintf(kernel, `printf("x");`), 64, false},
	} {
		result := compile(protocol.Request{
			Files: map[string]string{c.name: c.text}, Main: c.name, Run: true, AutoThreads: true, Dispatch: &[3]int{c.groups, 1, 1},
		})
		must(t, getError(result))
		if instance, _ := loadOnThreads(t, result, 2); (instance.Threads() == 2) != c.expected {
			t.Errorf("%d groups of %s ran on %d threads", c.groups, c.text, instance.Threads())
		}
	}
}
