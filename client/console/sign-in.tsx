import type { VNode } from "preact";
import { Mark } from "../theme/icon.tsx";
import { Form } from "./parts/form.tsx";

export function SignIn({ wasRefused, onToken }: { wasRefused: boolean; onToken: (token: string) => void }): VNode {
  return (
    <main class="sign-in">
      <Form class="panel" onSubmit={(field) => onToken(field("token"))}>
        <Mark />
        <h1>Sign in to Whittle</h1>
        <p class="muted">
          <code>whittle serve</code> prints a link to this console. Open that link, or paste its token here.
        </p>
        <label>
          Token
          <input
            name="token"
            type="password"
            autocomplete="current-password"
            pattern="\s*[!-~]+\s*"
            required
            autofocus
          />
        </label>
        {wasRefused && (
          <p class="error" role="alert">
            That token is not this server’s.
          </p>
        )}
        <button class="button primary">Sign in</button>
      </Form>
    </main>
  );
}
