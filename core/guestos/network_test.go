package guestos

import (
	"errors"
	"testing"
)

// A lab is a process whose only thread does what the test has planned whenever it waits.
type lab struct {
	*Process
	t         *testing.T
	meanwhile func()
	noticed   bool
}

func newLab(t *testing.T) *lab {
	return &lab{Process: NewProcess(Job{Files: NewFS()}, func() int64 { return 0 }), t: t}
}

func (l *lab) NoticeEvent() { l.noticed = true }

func (l *lab) AwaitEvent(describe func() string, _ int64) {
	planned := l.meanwhile
	if l.meanwhile, l.noticed = nil, false; planned != nil {
		planned()
	}
	if !l.noticed {
		l.t.Fatal("nothing ends the wait " + describe())
	}
}

func (l *lab) expect(err, want error) {
	l.t.Helper()
	if !errors.Is(err, want) {
		l.t.Fatalf("got %v, want %v", err, want)
	}
}

func (l *lab) must(n int, err error) int {
	l.t.Helper()
	l.expect(err, nil)
	return n
}

func (l *lab) socket(kind SocketKind) (int, *Socket) {
	fd := l.must(l.NewSocket(IPv4, kind))
	return fd, l.files[fd].endpoint.(*Socket)
}

func (l *lab) listen(backlog int) (int, Address) {
	fd, s := l.socket(Stream)
	l.expect(s.Listen(backlog), nil)
	return fd, s.Local()
}

func (l *lab) connect(to Address) int {
	fd, _ := l.socket(Stream)
	l.expect(l.Connect(l, fd, to), nil)
	return fd
}

func TestBuffersAreBoundedTogether(t *testing.T) {
	const connections = 40
	l, data, total := newLab(t), make([]byte, 4<<20), 0
	_, address := l.listen(connections)
	for range connections {
		fd := l.connect(address)
		l.files[fd].SetBlocking(false)
		total += l.must(l.Send(l, fd, data))
		_, err := l.Send(l, fd, data)
		l.expect(err, EAGAIN)
	}
	if total < maxBuffered || total > maxBuffered+connections*leastRoom {
		t.Errorf("the sockets hold %d bytes", total)
	}
	if l.Exit(); l.network.buffered != 0 || len(l.network.ports) != 0 {
		t.Errorf("closing all leaves %d bytes and the ports %v", l.network.buffered, l.network.ports)
	}
}

func TestAFullBacklogHoldsACallerUntilAnAcceptOrAClose(t *testing.T) {
	l := newLab(t)
	listener, address := l.listen(1)
	l.connect(address)
	l.connect(address)
	l.meanwhile = func() {
		_, _, err := l.Accept(l, listener)
		l.expect(err, nil)
	}
	if l.connect(address); l.meanwhile != nil {
		t.Error("the third caller did not wait")
	}
	l.meanwhile = func() { l.expect(l.Close(listener), nil) }
	fd, _ := l.socket(Stream)
	l.expect(l.Connect(l, fd, address), ECONNREFUSED)
}

func TestEphemeralPortsWrapAroundThoseInUse(t *testing.T) {
	l := newLab(t)
	l.listen(1)
	for range LastEphemeralPort - FirstEphemeralPort {
		fd, _ := l.listen(1)
		l.expect(l.Close(fd), nil)
	}
	if _, address := l.listen(1); address.Port != FirstEphemeralPort+1 {
		t.Errorf("got port %d", address.Port)
	}
}

func TestAFullSocketLosesDatagrams(t *testing.T) {
	l := newLab(t)
	fd, s := l.socket(Datagram)
	l.expect(l.Bind(s, Address{IP: Loopback(IPv4), Port: 53}), nil)
	for range 10 {
		l.must(s.SendTo(s.Local(), make([]byte, 60_000)))
	}
	l.files[fd].SetBlocking(false)
	for range 4 {
		l.must(l.Receive(l, fd, make([]byte, 1)))
	}
	_, err := l.Receive(l, fd, make([]byte, 1))
	l.expect(err, EAGAIN)
}

func TestEpollTakesTurnsAndForgetsWhatIsClosed(t *testing.T) {
	l := newLab(t)
	epoll, a, b, once := l.must(l.Epoll()), l.must(l.EventFD()), l.must(l.EventFD()), l.must(l.EventFD())
	l.expect(l.EpollControl(epoll, EpollAdd, a, Writable), nil)
	l.expect(l.EpollControl(epoll, EpollAdd, b, Writable), nil)
	l.expect(l.EpollControl(epoll, EpollAdd, once, Writable|OneShot), nil)
	l.expect(l.EpollControl(epoll, EpollAdd, epoll, Readable), ELOOP)
	reports := func(fds ...int) {
		for _, want := range fds {
			if events, err := l.EpollWait(l, epoll, 1, 0); len(events) != 1 || events[0].FD != want {
				t.Fatalf("got %v and %v, want descriptor %d", events, err, want)
			}
		}
	}
	reports(a, b, once, a, b, a)
	l.expect(l.Close(b), nil)
	reports(a, a)
}
