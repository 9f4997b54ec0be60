// Loaded before the command line, it prints the commands, arguments and flags in place of running one.
const { Command } = require('commander');

function* factsOf(command, path) {
  const name = [...path, command.name()].join(' ');
  yield name;
  for (const [i, { required, variadic, defaultValue }] of command.registeredArguments.entries()) {
    const traits = [
      required ? 'required' : 'optional',
      variadic && 'repeated',
      defaultValue && `default ${defaultValue}`,
    ];
    yield `${name} argument ${i + 1}: ${traits.filter(Boolean).join(', ')}`;
  }
  for (const option of command.options) {
    const flag = `${name} ${option.long}`;
    // Most defaults are applied by the library, and only the help states them.
    const byDefault = option.defaultValue ?? /\(default: (.*)\)/.exec(option.description)?.[1];
    yield `${flag}: ${option.variadic ? 'values' : option.required ? 'a value' : 'no value'}${option.mandatory ? ', required' : ''}`;
    if (option.short) yield `${flag}: short ${option.short}`;
    if (byDefault !== undefined) yield `${flag}: default ${byDefault}`;
    for (const choice of option.argChoices ?? []) yield `${flag}: choice ${choice}`;
  }
  for (const child of command.commands) yield* factsOf(child, [name]);
}

Command.prototype.parseAsync = async function () {
  console.log([...factsOf(this, [])].join('\n'));
};
