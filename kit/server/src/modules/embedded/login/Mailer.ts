import { createTransport, type Transporter } from 'nodemailer'
import type { ServerContext } from '../../../context.ts'
import { type EmbeddedConfig, isLoopback } from '../config.ts'
import { refusal } from '../refusal.ts'
import type { Mail } from './mails.ts'

const SMTP_TIMEOUT_MS = 10_000
const MAIL_TIMEOUT_MS = 20_000
const MAX_CONNECTIONS = 10
const SMTP_OK = 250

/** The way to the operator's mail server. */
export class Mailer {
  readonly #transport: Transporter
  readonly #timeoutMs: number
  readonly #hostname: string

  constructor(
    email: NonNullable<EmbeddedConfig['email']>,
    requestTimeoutMs: number,
    private readonly deps: Pick<ServerContext, 'log' | 'metrics'>,
  ) {
    const url = new URL(email.smtpUrl)
    const defaults = {
      // Otherwise anyone on the path could strip STARTTLS and read the codes.
      requireTLS: !isLoopback(email.smtpUrl),
      connectionTimeout: SMTP_TIMEOUT_MS,
      greetingTimeout: SMTP_TIMEOUT_MS,
      socketTimeout: SMTP_TIMEOUT_MS,
      // Otherwise a connection that we gave up on waits for the other side to close it.
      socketCloseTimeout: 0,
      // Mails share connections, which saves each a greeting, a TLS handshake and a login.
      pool: true,
      maxConnections: MAX_CONNECTIONS,
      idleTimeout: SMTP_TIMEOUT_MS / 2,
      // A mail whose connection broke may have left. The visitor hears of it, and asks again if it has not.
      maxRequeues: 0,
    }
    for (const [name, value] of Object.entries(defaults)) {
      if (!url.searchParams.has(name)) url.searchParams.set(name, String(value))
    }
    this.#transport = createTransport(url.href, { from: email.from })
    // A mail ends before its request does, so that the visitor hears why.
    this.#timeoutMs = Math.min(MAIL_TIMEOUT_MS, Math.ceil((requestTimeoutMs * 2) / 3))
    this.#hostname = url.hostname
  }

  close(): void {
    this.#transport.close()
  }

  async send(address: string, mail: Mail): Promise<void> {
    // The transport's own timeouts start again at each byte, so a server that trickles never meets them.
    const signal = AbortSignal.timeout(this.#timeoutMs)
    const report = this.deps.metrics.timeUpstream(this.#hostname)
    try {
      await this.#transport.sendMail({ to: { name: '', address }, ...mail, signal })
      report(SMTP_OK)
    } catch (error) {
      const { code: kind, responseCode: status } = error as { code?: string; responseCode?: number }
      const cause = signal.aborted ? `The mail server took longer than ${this.#timeoutMs} ms` : error
      report(status)
      this.deps.log.warn('mail failed', { kind, status, error: cause })
      throw refusal(503, 'LOGIN_FAILED', 'The mail could not be sent')
    }
  }
}
