//go:build !js

package engine_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheGuestReachesOnlyItself(t *testing.T) {
	const noNetwork = ": a program in Loaderlab has no network, and reaches only its own sockets on localhost"
	const unreachable = "java.net.SocketException: Network is unreachable" + noNetwork
	e, dir := newEngine(t), buildFixture(t, "network")
	for how, want := range map[string][]string{
		"own": {
			"Socket[addr=loaderlab/127.0.0.1,port=80,localport=32768]",
			"Socket[addr=/127.0.0.1,port=32768,localport=80]",
			"Socket[addr=/0:0:0:0:0:0:0:1,port=80,localport=32769]",
			"[name:lo (lo)]",
			"true",
		},
		"outside": {
			"java.net.UnknownHostException: example.invalid" + noNetwork,
			"java.net.UnknownHostException: example.invalid", // Socket drops the resolver's exception and makes its own
			unreachable, unreachable, unreachable, unreachable,
			"java.net.BindException: Cannot assign requested address" + noNetwork,
			"java.net.ConnectException: Network is unreachable" + noNetwork,
			"192.0.2.1 false",
		},
	} {
		t.Run(how, func(t *testing.T) {
			o, err := run(t.Context(), t, e, dir, misbehave(how))
			check(t, err)
			if diff := cmp.Diff(strings.Join(want, "\n")+"\n", o.Stdout+o.Stderr); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestWaitingOnSocketsForEverEndsTheRun(t *testing.T) {
	e, dir := newEngine(t), buildFixture(t, "network")
	for how, waits := range map[string]string{
		"accept": `thread "main" waits for a connection on port 8080`,
		"read":   `thread "main" waits for data from port 8080; thread "server" waits for data from a client of port 8080`,
		"write":  `thread "main" waits for room to write to port 8080`,
		"select": `thread "main" waits for its selector to be woken`,
		"serve":  `thread "HTTP-Dispatcher" waits for a connection on port 8080`,
	} {
		t.Run(how, func(t *testing.T) {
			o, err := run(t.Context(), t, e, dir, misbehave(how))
			if err != nil {
				o.Stderr += err.Error()
			}
			if want := "the program would wait for ever: " + waits; o.Status != 1 || !strings.Contains(o.Stderr, want) {
				t.Errorf("status %d and %q, want 1 and %q", o.Status, o.Stderr, want)
			}
		})
	}
}
