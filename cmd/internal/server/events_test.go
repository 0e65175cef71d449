package server

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
)

func TestOnlyASaverIsSentProblems(t *testing.T) {
	s := serve(t, "./book", map[string]string{"book/a.md": "# Inn\n\nSee [[Nowhere]]. <!-- zorblat -->\n"})
	for relay, sent := range map[string]bool{"": true, "1.1 tunnel": false} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+"_serve/events", nil)
		must(t, err)
		if relay != "" {
			request.Header.Set("Via", relay)
		}
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		var news string
		for lines := bufio.NewReader(response.Body); !strings.HasPrefix(news, "data: "); must(t, err) {
			news, err = lines.ReadString('\n')
		}
		must(t, response.Body.Close())
		if strings.Contains(news, "Nowhere") != sent || strings.Contains(news, "zorblat") != sent {
			t.Errorf("through the relay %q, a page is told %s", relay, news)
		}
	}
}
