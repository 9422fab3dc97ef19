// Modules that load on demand are bundled apart, so errors are told apart by their fields and never by their class.

export function messageOf(error: unknown): string {
  return (error as Error | undefined)?.message ?? String(error);
}

export const overtaken = () => new DOMException('A later change overtook this call.', 'AbortError');

export const isAbort = (error: unknown) => (error as Error | undefined)?.name === 'AbortError';

/** A failure of the network or the GPU, and not of the input: it may pass. */
export const outage = (message: string) => Object.assign(new Error(message), { mayPass: true });

export const mayPass = (error: unknown) => !!(error as { mayPass?: boolean } | undefined)?.mayPass;

export function unknown(what: string, given: unknown, options: Iterable<string>): string {
  return `Unknown ${what} "${given}". Use one of: ${[...options].join(', ')}.`;
}
