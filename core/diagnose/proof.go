package diagnose

import (
	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/loading"
	"loaderlab/core/scenario"
)

// proof returns steps that make the VM raise a fault.
func (w *world) proof(f *fault, reach reach, at *way) []scenario.Step {
	step := func(do string, s spot) scenario.Step {
		return scenario.Step{Do: do, Loader: s.loader.Name, Class: s.name()}
	}
	var u use
	if at != nil {
		u = at.use
	}
	switch {
	case f.code == ProviderNotVisible || f.throw.Class == sqlException || w.arrangement.Release != w.Library.Release() && f.dependsOnRelease():
		return nil
	case reach == certain && len(at.origin.steps) > 0:
		return at.origin.steps
	case u.class != nil && w.restsOnHost(u.class):
		return nil
	case f.code == ProviderMissing || f.code == NotASubtype:
		return []scenario.Step{step(scenario.Services, f.user)}
	case f.code == Constraint && f.at.class != nil:
		return []scenario.Step{step(scenario.ForName, f.subject), step(scenario.ForName, f.twin), w.trigger(f, f.at)}
	case f.twin.member != nil && f.throw.Class == loading.SecurityException:
		return []scenario.Step{step(scenario.Load, neighbourIn(f.twin.entry(), f.subject)), step(scenario.Load, f.subject)}
	case f.needsObject || f.code == AppLoaderCast:
		return nil
	case f.throw.Class == classNotFound || f.user == f.subject && f.throw.Class != loading.VerifyError && (f.member == "" || u.method == nil):
		return []scenario.Step{step(scenario.Load, f.subject)}
	case u.method != nil && w.members[u.class] == f.user.member && w.link(u.class) == nil:
		return []scenario.Step{w.trigger(f, u)}
	case f.user.member != nil:
		return []scenario.Step{step(scenario.ForName, f.user)}
	}
	return nil
}

func (f *fault) dependsOnRelease() bool {
	isVersioned := func(s spot) bool { return s.member != nil && s.entry().Manifest.IsMultiRelease() }
	return f.code == ClassVersion || isVersioned(f.subject) || isVersioned(f.user)
}

func (w *world) trigger(f *fault, u use) scenario.Step {
	s := w.spotOf(u.class)
	if u.method == nil {
		return scenario.Step{Do: scenario.ForName, Loader: s.loader.Name, Class: s.name()}
	}
	return scenario.Step{Do: scenario.Resolve, Loader: s.loader.Name, Class: s.name(), Reference: u.reference(f.code == IncompatibleChange)}
}

// neighbourIn returns a class of the same package that the same loader takes from another entry.
func neighbourIn(e *classpath.Entry, s spot) spot {
	for _, m := range e.Members {
		if class := m.Class(); class != "" && classfile.PackageOf(class) == classfile.PackageOf(s.class) && s.loader.Find(m.Name).Member == m {
			return spot{class, s.loader, m}
		}
	}
	return s
}
