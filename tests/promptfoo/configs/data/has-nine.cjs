module.exports = (output) => output.includes('nine');
