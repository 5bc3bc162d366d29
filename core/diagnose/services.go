package diagnose

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/loading"
)

const (
	serviceError  = "java/util/ServiceConfigurationError"
	sqlException  = "java/sql/SQLException"
	driverService = "java.sql.Driver"
	driverManager = "java/sql/DriverManager"
	driverClass   = "java/sql/Driver"
)

func providersIn(file *classpath.Member) (names []string) {
	text, _ := file.Read() // then it lists nothing
	for line := range strings.Lines(string(text)) {
		name, _, _ := strings.Cut(line, "#")
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// eachProvider does what ServiceLoader does, up to where it would create each provider.
func (w *world) eachProvider(l *loading.Loader, service *loading.Class, visit func(*loading.Class, *fault)) (count int) {
	for _, file := range w.declared[l].FindAll(classpath.ServicesFolder + service.BinaryName()) {
		for _, name := range providersIn(file) {
			count++
			lister := spot{class: service.Name, loader: w.declared[l], member: file}
			c, f := w.load(l, classfile.Slashed(name), "")
			refuse := func(code Code, why string) {
				f.code, f.user, f.throw = code, lister, loading.Throwf(serviceError, "%s: %s", service.BinaryName(), why)
			}
			if f != nil && f.code == MissingClass && f.user.class == "" {
				refuse(ProviderMissing, "Provider "+name+" not found")
			} else if f == nil {
				if f = w.castFault(lister, c, service); f != nil && w.Release.HasModules {
					refuse(NotASubtype, name+" not a subtype")
				} else if f != nil {
					refuse(NotASubtype, "Provider "+name+" not a subtype")
				}
				if f != nil {
					f.member = name
				}
			}
			visit(c, f)
		}
	}
	return count
}

func (k *walk) loadServices(at *way, l *loading.Loader, service *loading.Class) {
	count := k.eachProvider(l, service, func(c *loading.Class, f *fault) {
		if !k.fails(at, f) && k.reflect(at, c, c.File.Methods, func(m *classfile.Member) bool { return isConstructor(m) && m.Flags.Has(classfile.Public) }) {
			k.create(at, c)
		}
	})
	if count == 0 && at.class != nil {
		k.fails(at, k.hiddenProvider(k.spotOf(at.class), k.declared[l], service.BinaryName()))
	}
}

// findFactory does what the JDK's XML factories do unless a property says otherwise: they take the first provider.
func (k *walk) findFactory(at *way, service *loading.Class) {
	isFirst := true
	k.eachProvider(at.origin.context, service, func(c *loading.Class, f *fault) {
		if isFirst && !k.fails(at, f) {
			k.create(at, c)
		}
		isFirst = false
	})
}

// hiddenProvider returns a fault if a service has providers, but only where a loader cannot see them.
func (w *world) hiddenProvider(user spot, l *classpath.Loader, service string) *fault {
	files := w.arrangement.Copies(classpath.ServicesFolder + service)
	if len(files) == 0 || len(l.FindAll(classpath.ServicesFolder+service)) > 0 {
		return nil
	}
	holder := spot{classfile.Slashed(service), w.arrangement.Holders(files[0].Entry)[0], files[0]}
	return &fault{code: ProviderNotVisible, user: user, subject: spot{class: holder.class, loader: l}, twin: holder, member: strings.Join(providersIn(files[0]), ", ")}
}

func wantsDriver(m *loading.Method) bool { return m.Name == "getConnection" || m.Name == "getDriver" }

// noSuitableDriver leaves out the address with which getConnection ends its message.
func noSuitableDriver(m *loading.Method) *loading.Throw {
	if m.Name == "getConnection" {
		return &loading.Throw{Class: sqlException, Message: "No suitable driver found"}
	}
	return &loading.Throw{Class: sqlException, Message: "No suitable driver"}
}

// connect follows a call of DriverManager. Only the sweep can tell that there is no driver at all, so the judge has the last word on that.
func (k *walk) connect(at *way, m *loading.Method) {
	if !k.fails(at, k.hiddenDriver(at.use, m)) && wantsDriver(m) && (k.phase <= likely || k.isOwn(at)) {
		caller := k.spotOf(at.class)
		k.fails(at, &fault{
			code: ProviderMissing, throw: noSuitableDriver(m), user: caller, subject: spot{class: driverClass, loader: caller.loader},
			guessed: k.guessed, isHandled: at.isHandled(sqlException),
		})
	}
}

// hiddenDriver applies DriverManager's rule, that the caller's own loader must see the driver.
func (w *world) hiddenDriver(u use, m *loading.Method) *fault {
	if !wantsDriver(m) {
		return nil
	}
	f := w.hiddenProvider(w.spotOf(u.class), w.declared[u.class.Loader], driverService)
	if f != nil {
		f.throw = noSuitableDriver(m)
	}
	return f
}

// servicesOf returns the services for which some entries list providers, as a loader sees them.
func (w *world) servicesOf(l *classpath.Loader, entries []*classpath.Entry) (services []*loading.Class) {
	for _, e := range entries {
		for _, m := range e.Services() {
			if c, f := w.load(w.loaders[l], classfile.Slashed(strings.TrimPrefix(m.Name, classpath.ServicesFolder)), ""); f == nil && !slices.Contains(services, c) {
				services = append(services, c)
			}
		}
	}
	return services
}

// offerProviders takes the application's own providers for entry points, and any JDBC driver.
func (k *walk) offerProviders(l *classpath.Loader) {
	for _, service := range k.servicesOf(l, l.Search) {
		at := k.start(k.loaders[l])
		k.eachProvider(k.loaders[l], service, func(c *loading.Class, f *fault) {
			if f == nil && !k.instantiated[c] && (k.own.has(k.spotOf(c)) || service.BinaryName() == driverService) {
				k.noteEntry(k.spotOf(c).name())
				k.perhaps(func() { k.create(at, c) })
			}
		})
	}
}

// checkAllServices tries each list of providers with each loader that can see it.
func (c *checker) checkAllServices(w *world) {
	for _, l := range c.Loaders {
		visible := slices.Clone(l.Search)
		for _, asked := range l.Asked() {
			visible = append(visible, asked.Search...)
		}
		for _, service := range w.servicesOf(l, visible) {
			w.current, w.guessed = use{}, false
			w.eachProvider(w.loaders[l], service, func(_ *loading.Class, f *fault) {
				if f != nil && (f.code == ProviderMissing || f.code == NotASubtype) {
					c.note(w, f, unreached, nil)
				}
			})
		}
	}
}
