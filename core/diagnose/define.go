package diagnose

import (
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// This file holds what the library's loaders check before they hand a class file to the VM.

type definition struct {
	loader *classpath.Loader
	member *classpath.Member
}

type runTimePackage struct {
	loader *classpath.Loader
	name   string
}

type signature struct{ fault string }

// define remembers a refusal, since thousands of classes may refer to one whose superclass is missing.
func (w *world) define(s spot) (*loading.Class, error) {
	key := definition{s.loader, s.member}
	if f := w.refused[key]; f != nil {
		w.last = f
		return nil, f.throw
	}
	data, f := w.admit(s)
	if f == nil {
		c, err := w.Define(data, loading.Definition{Loader: w.loaders[s.loader], Name: s.class, Source: s.member.Entry.Path})
		if err == nil {
			w.members[c], w.held = s.member, w.held+len(data)
			return c, nil
		} else if loading.AsThrow(err) == nil {
			return nil, err
		}
		f = w.faultOf(err, s, w.refusedSupertype(s, data, loading.AsThrow(err)))
	}
	if w.last = f; f.throw.Class != loading.ClassCircularityError { // which depends on where the request began
		w.refused[key] = f
	}
	return nil, f.throw
}

// refusedSupertype returns the supertype that an error of definition is about, or else the class itself.
func (w *world) refusedSupertype(s spot, data []byte, throw *loading.Throw) spot {
	file, err := classfile.Parse(data)
	if err != nil || throw.Class != loading.IncompatibleClassChangeError && throw.Class != loading.IllegalAccessError && throw.Class != loading.VerifyError {
		return s
	}
	for _, name := range file.Interfaces {
		if strings.Contains(classfile.Dotted(throw.Message), classfile.Dotted(name)) {
			return w.locate(s.loader, name)
		}
	}
	return w.locate(s.loader, file.SuperName)
}

// locate returns where a loader would get a class.
func (w *world) locate(l *classpath.Loader, name string) spot {
	if found := l.Find(name + ".class"); found.Loader != nil {
		return spot{name, found.Loader, found.Member}
	}
	return spot{class: name, loader: l}
}

func (w *world) admit(s spot) ([]byte, *fault) {
	refuse := func(code Code, class, message string) ([]byte, *fault) {
		return nil, &fault{code: code, throw: &loading.Throw{Class: class, Message: message}, subject: s, user: s, guessed: w.guessed}
	}
	data, err := w.ahead.Read(s.member)
	if err != nil {
		data, f := refuse(BadClassFile, loading.NoClassDefFoundError, s.class)
		f.member = err.Error()
		return data, f
	}
	if s.loader.Name != trace.Bootstrap {
		if signed := w.signatureOf(s.member.Entry); signed != nil && signed.fault != "" {
			return refuse(StaleSignature, loading.SecurityException, signed.fault)
		} else if signed != nil && s.member.DigestFault(data) != "" {
			return refuse(StaleSignature, loading.SecurityException, s.member.DigestFault(data))
		}
		if strings.HasPrefix(s.class, "java/") && (s.loader.Name != trace.Platform || !w.Release.HasModules) {
			return refuse(Prohibited, loading.SecurityException, "Prohibited package name: "+classfile.Dotted(classfile.PackageOf(s.class)))
		}
		if code, message, first := w.joinPackage(s); message != "" {
			data, f := refuse(code, loading.SecurityException, message)
			f.twin = spot{loader: s.loader, member: &classpath.Member{Entry: first}}
			return data, f
		}
	}
	const versionOfRelease0 = 44
	newest := uint16(versionOfRelease0 + w.arrangement.Release)
	if major, minor, ok := classfile.Version(data); ok && major > newest {
		data, f := refuse(ClassVersion, loading.UnsupportedClassVersionError, loading.TooNew(s.class, major, minor, newest))
		f.needs = int(major) - versionOfRelease0
		return data, f
	}
	return data, nil
}

func (w *world) signatureOf(e *classpath.Entry) *signature {
	signed, isKnown := w.signatures[e]
	if !isKnown {
		if file := e.Signature(); file != nil {
			signed = &signature{e.SignatureFault(file)}
		}
		w.signatures[e] = signed
	}
	return signed
}

// joinPackage applies the JAR specification's sealing, and the rule that a package has one set of signers.
func (w *world) joinPackage(s spot) (code Code, message string, first *classpath.Entry) {
	key, e := runTimePackage{s.loader, classfile.PackageOf(s.class)}, s.member.Entry
	switch first = w.packages[key]; {
	case first == nil:
		w.packages[key] = e
	case first == e:
	case key.name != "" && first.Manifest.Seals(key.name):
		return SealedPackage, "sealing violation: package " + classfile.Dotted(key.name) + " is sealed", first
	case key.name != "" && e.Manifest.Seals(key.name):
		state := "loaded"
		if s.loader.Name == trace.App && w.Release.HasModules {
			state = "defined"
		}
		return SealedPackage, "sealing violation: can't seal package " + classfile.Dotted(key.name) + ": already " + state, first
	case (w.signatureOf(first) == nil) != (w.signatureOf(e) == nil):
		return SplitPackage, `class "` + s.name() + `"'s signer information does not match signer information of other classes in the same package`, first
	}
	return "", "", nil
}
