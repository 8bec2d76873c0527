module.exports = ({ vars }) => [{ role: 'user', content: `In short: ${vars.question}` }];
