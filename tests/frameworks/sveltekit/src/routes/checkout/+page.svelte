<script>
  import { onMount } from 'svelte';
  import { applyAction, enhance } from '$app/forms';
  import { mountCheckout, submitForm } from '../../../../shared/checkout.js';
  import { checkStock, placeOrder, quickBuy, quote } from './shop.remote.js';

  const FIELDS = {
    checkStock: ['item'],
    quote: ['item', 'quantity'],
    placeOrder: ['item', 'quantity', 'intent'],
    quickBuy: ['item'],
  };

  const { data } = $props();
  const onReply = {};
  let root;

  const submit = (name) => (values) =>
    new Promise((resolve) => {
      onReply[name] = resolve;
      submitForm(document.forms[name], values);
    });

  async function receive(name, result) {
    if (result.type === 'redirect') await applyAction(result);
    else onReply[name](result.data);
  }

  const byAction = {
    checkStock: (item) => submit('checkStock')({ item }),
    quote: submit('quote'),
    placeOrder: submit('placeOrder'),
    quickBuy: submit('quickBuy'),
  };
  const byRemote = {
    async checkStock(item) {
      // The second read makes it a batch of two. A query is cached, so each call needs `refresh`.
      const reads = [checkStock(item), checkStock('gift wrap')];
      await Promise.all(reads.map((read) => read.refresh()));
      return reads[0].current;
    },
    quote: async (input) => quote(input),
    placeOrder: async (input) => placeOrder(input),
    quickBuy: async (input) => quickBuy(input),
  };

  onMount(() => mountCheckout(root, data.fault, data.via === 'remote' ? byRemote : byAction));
</script>

<main bind:this={root}></main>

{#each Object.entries(FIELDS) as [name, fields] (name)}
  <form {name} method="POST" action="?/{name}" use:enhance={() => ({ result }) => receive(name, result)}>
    {#each fields as field (field)}
      <input type="hidden" name={field} />
    {/each}
  </form>
{/each}
