package guestos

// Option is a socket option: Linux's number for its level, times 256, plus that for its name.
type Option int

// OptionOf returns the option that setsockopt(2) knows by a level and a name.
func OptionOf(level, name int) Option { return Option(level<<8 | name) }

const (
	levelIP     = 0 << 8
	levelSocket = 1 << 8
	levelTCP    = 6 << 8
	levelIPv6   = 41 << 8
)

// Those up to Linger take effect. The rest tune a network that the guest does not have, and are only remembered.
const (
	ReuseAddress  Option = levelSocket | 2
	SendBuffer    Option = levelSocket | 7
	ReceiveBuffer Option = levelSocket | 8
	UrgentInline  Option = levelSocket | 10
	ReusePort     Option = levelSocket | 15
	Linger        Option = levelSocket | 13 // in seconds, or -1

	KeepAliveIdle       Option = levelTCP | 4
	KeepAliveInterval   Option = levelTCP | 5
	KeepAliveProbes     Option = levelTCP | 6
	QuickAck            Option = levelTCP | 12
	DontFragment        Option = levelIP | 10
	MulticastInterface4 Option = levelIP | 32
	multicastHops4      Option = levelIP | 33
	multicastLoop4      Option = levelIP | 34
	MulticastInterface6 Option = levelIPv6 | 17
	multicastHops6      Option = levelIPv6 | 18
	multicastLoop6      Option = levelIPv6 | 19
)

// The sizes of buffers are those that Java reports on Linux, where a buffer holds twice its stated size.
const (
	tcpSendBuffer    = 1_313_280
	tcpReceiveBuffer = 65_536
	otherBuffer      = 106_496
	smallestBuffer   = 2304
	largestBuffer    = 212_992
)

// Option returns an option's value. A flag is 0 or 1.
func (s *Socket) Option(o Option) int {
	if value, set := s.options[o]; set {
		return value
	}
	switch o {
	case SendBuffer, ReceiveBuffer:
		if s.kind == Datagram || s.family == Unix {
			return otherBuffer
		}
		if o == SendBuffer {
			return tcpSendBuffer
		}
		return tcpReceiveBuffer
	case Linger:
		return -1
	case KeepAliveIdle:
		return 7200
	case KeepAliveInterval:
		return 75
	case KeepAliveProbes:
		return 9
	case QuickAck, multicastHops4, multicastLoop4, multicastHops6, multicastLoop6:
		return 1
	default:
		return 0
	}
}

// SetOption sets an option. The size of a buffer is moved into the range that Linux allows by default.
func (s *Socket) SetOption(o Option, value int) error {
	switch {
	case o == SendBuffer || o == ReceiveBuffer:
		value = min(max(value, smallestBuffer), largestBuffer)
	case (o == KeepAliveIdle || o == KeepAliveInterval) && (value < 1 || value > 32767),
		o == KeepAliveProbes && (value < 1 || value > 127):
		return EINVAL
	}
	if s.options == nil {
		s.options = map[Option]int{}
	}
	s.options[o] = value
	if s.notify(); s.peer != nil {
		s.peer.notify() // there may be more room
	}
	return nil
}
