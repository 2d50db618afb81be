import type {
  CatalogStatus,
  ConversationPage,
  Demand,
  Problem,
  QuestionChange,
  QuestionStats,
  Replay,
  Results,
  Settings,
  SettingsChange,
} from "../../server/api/types.ts";

/** The admin API. Every method rejects with an Error whose message is fit to show. */
export class AdminApi {
  constructor(
    private readonly token: string,
    private readonly onUnauthorized: () => void,
  ) {}

  catalog = (): Promise<CatalogStatus> => this.json("GET", "catalog");
  uploadCatalog = (file: File): Promise<CatalogStatus> =>
    this.json("PUT", `catalog/file?name=${encodeURIComponent(file.name)}`, file);
  importCatalog = (url: string): Promise<CatalogStatus> => this.json("PUT", "catalog/url", { url });
  reloadCatalog = (): Promise<CatalogStatus> => this.json("POST", "catalog/reload");
  settings = (): Promise<Settings> => this.json("GET", "settings");
  changeSettings = (change: SettingsChange): Promise<Settings> => this.json("PATCH", "settings", change);
  questions = (): Promise<QuestionStats[]> => this.json("GET", "questions");
  changeQuestion = (change: QuestionChange): Promise<unknown> => this.send("PUT", "questions", change);
  results = (days: number): Promise<Results> => this.json("GET", `results?days=${days}`);
  demand = (days: number): Promise<Demand[]> => this.json("GET", `demand?days=${days}`);
  demandCsv = async (days: number): Promise<Blob> => (await this.send("GET", `demand.csv?days=${days}`)).blob();
  conversations = (cursor?: string): Promise<ConversationPage> =>
    this.json("GET", cursor ? `conversations?cursor=${encodeURIComponent(cursor)}` : "conversations");
  replay = (id: string): Promise<Replay> => this.json("GET", `conversations/${encodeURIComponent(id)}`);
  deleteConversation = (id: string): Promise<unknown> => this.send("DELETE", `conversations/${encodeURIComponent(id)}`);

  private async json<T>(method: string, path: string, body?: object): Promise<T> {
    return (await this.send(method, path, body)).json() as Promise<T>;
  }

  private async send(method: string, path: string, body?: object): Promise<Response> {
    const isFile = body instanceof File;
    const response = await fetch(`/api/admin/${path}`, {
      method,
      headers: {
        authorization: `Bearer ${this.token}`,
        ...(body && { "content-type": isFile ? "application/octet-stream" : "application/json" }),
      },
      body: isFile ? body : JSON.stringify(body),
    }).catch(() => {
      throw new Error("The server cannot be reached. Check that Whittle is running.");
    });
    if (response.ok) return response;
    if (response.status === 401) this.onUnauthorized();
    // A proxy in front of Whittle answers with pages of its own.
    const problem = (await response.json().catch(() => ({}))) as Partial<Problem>;
    throw new Error(problem.detail ?? `The server answered with status ${response.status}.`);
  }
}
