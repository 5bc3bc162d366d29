package property

import (
	"maps"
	"slices"
	"strconv"

	"loaderlab/core/scenario"
)

// addStep draws a step, and keeps it if the scenario stays valid.
func (g *generator) addStep() {
	common := []string{scenario.New, scenario.Call, scenario.Call, scenario.Call}
	// The calls resolve the program's references already.
	all := filter(scenario.AllActions(), func(do string) bool { return do != scenario.Resolve })
	step, c := g.step(pick(g.dice, pick(g.dice, [][]string{common, all})))
	s := &g.scenario
	if s.Steps = append(s.Steps, step); s.Validate() != nil {
		s.Steps = s.Steps[:len(s.Steps)-1]
	} else if step.As != "" {
		g.values[step.As] = c
	}
}

// step returns a step, and the class of the value that it keeps.
func (g *generator) step(do string) (scenario.Step, *class) {
	c := pick(g.dice, g.classes)
	step := scenario.Step{Do: do, Loader: g.anyLoader(), Class: c.binaryName()}
	switch do {
	case scenario.New:
		c = pick(g.dice, g.instancesOf(object))
		step.Class, step.As = c.binaryName(), "v"+strconv.Itoa(len(g.scenario.Steps)+1)
	case scenario.Cast:
		if step.Value = g.valueOf(object); step.Value != "" {
			step.Class = pick(g.dice, g.ancestry(g.values[step.Value])).binaryName()
		}
	case scenario.Call:
		g.fillCall(&step, c)
	case scenario.Main:
		if mains := filter(g.classes, func(c *class) bool { return g.has(c, g.signatures[ranks-1]) }); len(mains) > 0 {
			step.Class = pick(g.dice, mains).binaryName()
		}
	case scenario.ForName:
		step.Initialize = new(g.chance(70))
	case scenario.Read:
		step.Field = pick(g.dice, g.ancestry(c)).fieldName()
	case scenario.Compare:
		step.Other = g.anyLoader()
	case scenario.Resources:
		step.Class, step.Resource = "", pick(g.dice, []string{c.name + ".class", g.serviceFile()})
	case scenario.Services:
		step.Class = g.service().binaryName()
	case scenario.Serialize:
		step.Class, step.Value = "", g.valueOf(object)
	case scenario.Replace:
		step = scenario.Step{Do: do, File: pick(g.dice, g.jars), With: pick(g.dice, g.jars)}
	case scenario.Context, scenario.Recreate, scenario.Drop:
		step.Class = ""
	}
	return step, c
}

func (g *generator) fillCall(step *scenario.Step, c *class) {
	s := pick(g.dice, g.signatures)
	if !s.isStatic {
		*step = scenario.Step{Do: scenario.Call, Value: g.valueOf(object)}
		c = g.values[step.Value]
	}
	if c == nil || !g.has(c, s) {
		return // without a method, the step is not valid
	}
	if s.parameter == "" {
		step.Method = s.name()
	} else if value := g.valueOf(s.parameter); value != "" {
		step.Method, step.Args = s.name(), []string{"$" + value}
	}
}

// valueOf returns the name of a kept value of a type, or "".
func (g *generator) valueOf(name string) string {
	fitting := g.instancesOf(name)
	names := filter(slices.Sorted(maps.Keys(g.values)), func(value string) bool { return slices.Contains(fitting, g.values[value]) })
	if len(names) == 0 {
		return ""
	}
	return pick(g.dice, names)
}
