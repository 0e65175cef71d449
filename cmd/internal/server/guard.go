package server

import (
	"errors"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/rulewright/rulewright/internal/lazy"
)

// A guard decides who may read the book and who may save into it.
type guard struct {
	// host is the name that the user asked to listen on.
	host string
	// shared says that the user opened the book to the network.
	shared bool
}

// mayRead keeps a private book from a web site that points its own name at
// this computer.
func (g guard) mayRead(r *http.Request) error {
	if !g.shared && !g.isOwnHost(r) {
		return errors.New("this book answers only at the address that \"rulewright serve\" printed; --addr shares it")
	}
	return nil
}

func (g guard) maySave(r *http.Request) error {
	client := addressOf(r.RemoteAddr).Addr()
	switch {
	case isRelayed(r) || !isThisMachine(r, client):
		return errors.New("only the computer that serves the book can save into it")
	case !g.isOwnHost(r):
		return errors.New("saving works only at the address that \"rulewright serve\" printed")
	case new(http.CrossOriginProtection).Check(r) != nil:
		return errors.New("only the workshop's own page can save")
	}
	return nil
}

// relayHeader matches the headers by which proxies and tunnels say that they
// passed a request on, or whose it was. A browser sends none of them.
var relayHeader = lazy.Regexp(`(?i)^via$|forwarded|^x-original-|(real|client|connecting)-?ip`)

func isRelayed(r *http.Request) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(r.Header)), relayHeader.MatchString)
}

func (g guard) isOwnHost(r *http.Request) bool {
	name := strings.TrimSuffix((&url.URL{Host: r.Host}).Hostname(), ".")
	if ip, err := netip.ParseAddr(name); err == nil {
		return isThisMachine(r, ip.Unmap().WithZone(""))
	}
	return strings.EqualFold(name, "localhost") || name != "" && strings.EqualFold(name, g.host)
}

// isThisMachine reports whether ip is loopback, or the address at which the
// request arrived. A browser that calls this machine's network address also
// calls from it.
func isThisMachine(r *http.Request, ip netip.Addr) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr)
	return ip.IsLoopback() || ok && ip.IsValid() && ip == addressOf(local.String()).Addr()
}
