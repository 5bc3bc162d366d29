// Package trace defines the events that a run records, and the state that they add up to at any step.
package trace

// Kind says what happened. Its text is the "event" member of a trace line.
type Kind string

// A Request or Delegate opens a span on its thread, and exactly one Found, Miss or Failed closes it,
// unless the run ends first. The comments name the fields that each kind sets.
const (
	LoaderBorn Kind = "loader"     // Loader, Parent, Type
	Request    Kind = "request"    // Loader is asked for Class: Why, From, By, File, Line
	Delegate   Kind = "delegate"   // From hands its open request for Class on to Loader
	CacheHit   Kind = "cache-hit"  // Loader already knows Class, which Definer defined
	CacheMiss  Kind = "cache-miss" // Loader does not know Class yet
	Find       Kind = "find"       // Loader starts to look for Class itself (findClass)
	Search     Kind = "search"     // Loader looks for Class or Resource in the path entry Source: OK if it is there
	Found      Kind = "found"      // Loader answers with the Class of Definer
	Miss       Kind = "miss"       // Loader answers that it has no Class
	Failed     Kind = "failed"     // Loader answers the request for Class by throwing Error, Message
	Define     Kind = "define"     // Loader has defined Class from Source
	Verify     Kind = "verify"     // Class of Loader starts its verification
	Link       Kind = "link"       // Class of Loader is linked
	Initialize Kind = "initialize" // Class of Loader starts its initialisation: By, File, Line
	Error      Kind = "error"      // Error, Message is thrown at By, File, Line; a failed cast adds Class, Loader, Target, TargetLoader
	Output     Kind = "output"     // the program writes Text to Stream
	StepStart  Kind = "step"       // the scenario's Step begins
	StepEnd    Kind = "outcome"    // Step ends: OK with Text, or Error, Message
	Exit       Kind = "exit"       // the run ends with Status; Message says why if the VM ended it

	Constraint     Kind = "constraint"      // Loader and TargetLoader must agree on Class, for the member By; OK unless they do not
	Resource       Kind = "resource"        // Loader is asked for Resource: by the loader From, or with By, File, Line
	ResourceAnswer Kind = "resource-answer" // Loader has answered a request for one Resource: OK, Source
	ContextLoader  Kind = "context-loader"  // Loader becomes the context loader of the thread named Text: By, File, Line
	Swallowed      Kind = "swallowed"       // By has caught Error, Message and not passed it on, while Loader looked for Class; Source, if it could not open that
	Close          Kind = "close"           // Loader is closed, and searches nothing from now on
	Deadlock       Kind = "deadlock"        // as the run ends, threads wait for each other as Message says; Loader, if one of the locks is a loader
	Unload         Kind = "unload"          // Class of Loader is unloaded or, without a Class, Loader itself
	Retained       Kind = "retained"        // Loader has survived a collection that was asked for, because of Path
)

// Why is the reason for a Request.
type Why string

// By is the subclass for Superclass and Interface, and otherwise the method that was running.
const (
	Explicit     Why = "explicit"     // a call of loadClass
	ForName      Why = "forName"      // Class.forName
	Superclass   Why = "superclass"   // By extends Class
	Interface    Why = "interface"    // By implements Class
	Resolution   Why = "resolution"   // an instruction refers to Class
	Reflection   Why = "reflection"   // reflection needs a type that a member of By names
	Verification Why = "verification" // the verifier needs Class to check By
	Launch       Why = "launch"       // the launcher loads the main class
	Step         Why = "step"         // a scenario step names Class
)

// The names of the JDK's own loaders.
const (
	Bootstrap = "bootstrap"
	Platform  = "platform"
	App       = "app"
)

// Event is one line of a trace. Classes have binary names, with dots. Loaders have names that are
// unique in a run: a built-in name, the loader's own name, or its class's simple name, with "#2",
// "#3"… after a repeat.
type Event struct {
	Kind   Kind   `json:"event"`
	Thread string `json:"thread,omitempty"`
	// Depth counts the spans that are open around the event on its thread.
	Depth int `json:"depth,omitempty"`
	// JDK marks the library's own loading, which views fold away.
	JDK bool `json:"jdk,omitempty"`

	Class    string `json:"class,omitempty"`
	Resource string `json:"resource,omitempty"`
	Loader   string `json:"loader,omitempty"`
	Definer  string `json:"definer,omitempty"`
	// Source is a URL, as in "file:/lab/a.jar", "file:/lab/app/" or "jrt:/java.base", or a phrase
	// such as "bytes from ByteLoader.define" where the class has no code source.
	Source string `json:"source,omitempty"`
	OK     bool   `json:"ok,omitempty"`

	Parent string `json:"parent,omitempty"`
	Type   string `json:"type,omitempty"` // the loader's own class

	Why  Why    `json:"why,omitempty"`
	From string `json:"from,omitempty"` // the delegating loader, or the loader of By
	By   string `json:"by,omitempty"`   // "p.Main.main" or "p.Sub"
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`

	// In is the method of the program's own loader class that is at work on a request for a class. InLoader
	// has defined that loader class, and the method stands at InLine.
	In       string `json:"in,omitempty"`
	InLoader string `json:"inLoader,omitempty"`
	InLine   int    `json:"inLine,omitempty"`

	Error   string `json:"error,omitempty"` // a throwable's class
	Message string `json:"message,omitempty"`
	// Uncaught marks the Error that ends a thread.
	Uncaught     bool   `json:"uncaught,omitempty"`
	Target       string `json:"target,omitempty"`
	TargetLoader string `json:"targetLoader,omitempty"`

	// Path leads from a root to an object. Each hop reads "how it is held: what is held".
	Path []string `json:"path,omitempty"`

	Stream string `json:"stream,omitempty"` // "stdout" or "stderr"
	Text   string `json:"text,omitempty"`
	Step   int    `json:"step,omitempty"` // counted from 1
	Status int    `json:"status,omitempty"`
}
