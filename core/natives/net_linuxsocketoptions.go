package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func linuxSocketOptionsMethods() methods {
	table := methods{
		"keepAliveOptionsSupported0": constant(heap.Bool(true)),
		"quickAckSupported0":         constant(heap.Bool(true)),
		"incomingNapiIdSupported0":   constant(heap.Bool(true)),
		"getIncomingNapiId0":         constant(heap.Int(0)), // loopback has no receive queue of a device
		"getSoPeerCred0": onSocketNumber(func(_ call, s *guestos.Socket) (heap.Value, error) {
			_, err := s.Remote()
			return heap.Long(int64(guestos.UserID<<32 | guestos.UserID)), err
		}),
	}
	for name, option := range map[string]guestos.Option{
		"TcpKeepAliveProbes0": guestos.KeepAliveProbes,
		"TcpKeepAliveTime0":   guestos.KeepAliveIdle,
		"TcpKeepAliveIntvl0":  guestos.KeepAliveInterval,
		"IpDontFragment0":     guestos.DontFragment,
		"QuickAck0":           guestos.QuickAck,
	} {
		table["get"+name], table["set"+name] = onSocketNumber(optionGetter(option)), onSocketNumber(optionSetter(option))
	}
	return table
}

func optionGetter(option guestos.Option) socketNative {
	return func(_ call, s *guestos.Socket) (heap.Value, error) { return heap.Int(s.Option(option)), nil }
}

func optionSetter(option guestos.Option) socketNative {
	return func(c call, s *guestos.Socket) (heap.Value, error) { return 0, s.SetOption(option, int(c.int(1))) }
}
