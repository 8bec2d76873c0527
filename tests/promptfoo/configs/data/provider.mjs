export default class Provider {
  constructor(options) {
    this.mood = options.config.mood;
  }

  id() {
    return 'own';
  }

  async callApi(prompt, { vars }) {
    return { output: prompt === 'Count' ? { count: 2 } : `${prompt} (${this.mood} ${vars.user})` };
  }
}
