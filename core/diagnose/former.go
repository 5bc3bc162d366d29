package diagnose

import (
	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
)

// former is a part of Java 8 that later releases lack.
type former struct {
	name        string
	scopes      []string
	gone        int    // the first release whose class path does not see it
	replacement string // an artifact that has the same classes, or ""
}

// formerPart returns the part that a class was in, or nil.
func formerPart(class string) *former {
	name := classfile.Dotted(class)
	for _, part := range []former{
		{"JAXB", []string{"javax.xml.bind"}, 9, "jakarta.xml.bind:jakarta.xml.bind-api:2.3.3"},
		{"JAX-WS", []string{"javax.xml.ws", "javax.xml.soap", "javax.jws"}, 9, "jakarta.xml.ws:jakarta.xml.ws-api:2.3.3"},
		{"JavaBeans Activation", []string{"javax.activation"}, 9, "com.sun.activation:jakarta.activation:1.2.2"},
		{"Common Annotations", []string{
			"javax.annotation.PostConstruct", "javax.annotation.PreDestroy", "javax.annotation.Resource", "javax.annotation.Resources", "javax.annotation.Generated",
		}, 9, "javax.annotation:javax.annotation-api:1.3.2"},
		{"CORBA", []string{"org.omg", "javax.rmi.CORBA", "javax.rmi.PortableRemoteObject", "javax.activity"}, 9, ""},
		{"the JDK's internals", []string{"sun.misc.BASE64Encoder", "sun.misc.BASE64Decoder", "sun.misc.Launcher", "sun.misc.Cleaner", "sun.misc.Service"}, 9, ""},
		{"java.security.acl", []string{"java.security.acl"}, 14, ""},
		{"Pack200", []string{"java.util.jar.Pack200"}, 14, ""},
		{"Nashorn", []string{"jdk.nashorn"}, 15, ""},
		{"RMI Activation", []string{"java.rmi.activation"}, 17, ""},
		{"java.lang.Compiler", []string{"java.lang.Compiler"}, 21, ""},
	} {
		if scenario.Covers(part.scopes, name) {
			return &part
		}
	}
	return nil
}
