package explain

import "testing"

func TestOneSlipApart(t *testing.T) {
	for typed, want := range map[string]bool{
		"p.Greter": true, "p.Greeeter": true, "p.Greetor": true, "p.Greetre": true, "q.Greeter": true, "p.Grëeter": true,
		"p.Greeter": false, "p.Grter": false, "q.Greetor": false, "": false,
	} {
		if got := oneSlipApart("p.Greeter", typed); got != want {
			t.Errorf("%q: %v", typed, got)
		}
	}
}
