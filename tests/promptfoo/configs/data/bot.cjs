const [prompt, options, context] = process.argv.slice(2);
console.log(`${prompt} (${JSON.parse(options).config.mood} ${JSON.parse(context).vars.user})`);
