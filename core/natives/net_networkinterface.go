package natives

import (
	"net/netip"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// The guest's only interface.
const (
	loopbackName  = "lo"
	loopbackIndex = 1
	loopbackMTU   = 65536
)

func networkInterfaceMethods() methods {
	lookUp := func(matches func(call) bool) native {
		return func(c call) (heap.Value, error) {
			if !matches(c) {
				return 0, nil
			}
			return object(c.newLoopbackInterface())
		}
	}
	hasAddress := func(c call) bool { return c.ref(0) != heap.Null && isInterfaceAddress(c.ip(0)) }
	return methods{
		"init":               nothing,
		"getByName0":         lookUp(func(c call) bool { return c.text(0) == loopbackName }),
		"getByIndex0":        lookUp(func(c call) bool { return c.int(0) == loopbackIndex }),
		"getByInetAddress0":  lookUp(hasAddress),
		"boundInetAddress0":  func(c call) (heap.Value, error) { return heap.Bool(hasAddress(c)), nil },
		"isUp0":              constant(heap.Bool(true)),
		"isLoopback0":        constant(heap.Bool(true)),
		"isP2P0":             constant(heap.Bool(false)),
		"supportsMulticast0": constant(heap.Bool(false)),
		"getMacAddr0":        nothing,
		"getMTU0":            constant(heap.Int(loopbackMTU)),
		"getAll": func(c call) (heap.Value, error) {
			lo, err := c.newLoopbackInterface()
			if err != nil {
				return 0, err
			}
			return c.NewArray(c.ClassOf(lo), lo).Value(), nil
		},
	}
}

func isInterfaceAddress(ip netip.Addr) bool {
	return ip == guestos.Loopback(guestos.IPv4) || ip == guestos.Loopback(guestos.IPv6)
}

func (c call) newLoopbackInterface() (heap.Ref, error) {
	withIPv6, err := hasIPv6(c)
	if err != nil {
		return heap.Null, err
	}
	lo, err := c.Construct("java/net/NetworkInterface", "()V")
	if err != nil {
		return heap.Null, err
	}
	families := []guestos.Family{guestos.IPv6, guestos.IPv4}
	if !withIPv6.Bool() {
		families = families[1:]
	}
	var addresses, bindings []heap.Ref
	for _, family := range families {
		binding, err := c.newInterfaceAddress(lo, family)
		if err != nil {
			return heap.Null, err
		}
		addresses, bindings = append(addresses, c.GetRef(binding, "address")), append(bindings, binding)
	}
	name := c.NewString(loopbackName)
	c.SetRef(lo, "name", name)
	c.SetRef(lo, "displayName", name)
	c.Set(lo, "index", heap.Int(loopbackIndex))
	c.SetRef(lo, "addrs", c.NewArray(c.ClassOf(addresses[0]).Super, addresses...))
	c.SetRef(lo, "bindings", c.NewArray(c.ClassOf(bindings[0]), bindings...))
	c.SetRef(lo, "childs", c.NewArray(c.ClassOf(lo)))
	return lo, nil
}

func (c call) newInterfaceAddress(lo heap.Ref, family guestos.Family) (heap.Ref, error) {
	address, err := c.newInetAddress(heap.Null, guestos.Loopback(family))
	if err != nil {
		return heap.Null, err
	}
	prefixLength := 8
	if family == guestos.IPv6 {
		prefixLength = 128
		scope := c.GetRef(address, "holder6")
		c.Set(scope, "scope_id", heap.Int(loopbackIndex))
		c.Set(scope, "scope_id_set", heap.Bool(true))
		c.SetRef(scope, "scope_ifname", lo)
		c.Set(scope, "scope_ifname_set", heap.Bool(true))
	}
	binding, err := c.Construct("java/net/InterfaceAddress", "()V")
	if err == nil {
		c.SetRef(binding, "address", address)
		c.Set(binding, "maskLength", heap.Int(prefixLength))
	}
	return binding, err
}
