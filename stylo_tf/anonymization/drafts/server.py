"""A client of the OpenAI chat API, as llama.cpp, Ollama, LM Studio and vLLM serve it.

It is built on `http.client`, which knows no proxies and follows no redirects.
"""

import json
import re
import time
from contextlib import closing
from functools import cached_property
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, NamedTuple

from stylo_tf.anonymization.drafts.addresses import LEAVE_FLAG, is_cloud_model, is_loopback, parse_address
from stylo_tf.errors import InputError
from stylo_tf.progress import notices

DEFAULT_TIMEOUT = 300.0

_MOST_BYTES = 4_000_000
# Seconds before each new try, where a server is busy, loads its model, or has stopped after answering.
_PAUSES = (0.5, 2.0, 6.0)
_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE)
_THINKING_TOKENS = 4096
# llama.cpp and vLLM read the first, Ollama the second. A server that refuses them is asked again without.
_NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}, "reasoning_effort": "none"}
# Some chat templates open the thought themselves, so that only its end is seen.
_THOUGHT = re.compile(
    r"\A.*(?:</think(?:ing)?>|</reasoning>|\[/THINK\]|<\|channel\|>final<\|message\|>|<channel\|>)"
    r"|(?:<think(?:ing)?>|<reasoning>|\[THINK\]|<\|channel\|?>).*",
    re.DOTALL | re.IGNORECASE,
)
_OUT_OF_CONTEXT = re.compile(r"context[ _](?:size|length|window)|n_ctx|too many tokens", re.IGNORECASE)


class ServerError(InputError):
    """The server gave no answer that can be used."""


class Answer(NamedTuple):
    """One that is not `complete` ran into the limit of tokens."""

    text: str
    complete: bool


class _Reply(NamedTuple):
    status: int
    body: bytes

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            return None

    def rows(self, key: str) -> list[dict[str, Any]]:
        listed = self.json().get(key) if isinstance(self.json(), dict) else None
        return [row for row in listed if isinstance(row, dict)] if isinstance(listed, list) else []


class LocalModel:
    """A language model behind a server on this machine. Nothing is sent before the first question.

    Args:
        url: An OpenAI-style base, such as `http://127.0.0.1:8080/v1`.
        model: Needed only where the server has several.
        timeout: Seconds to wait for one answer.
        send_text_off_machine: Allows any address, and Ollama's cloud models.
    """

    def __init__(
        self,
        url: str,
        model: str | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
        send_text_off_machine: bool = False,
    ) -> None:
        self.url, self.timeout, self.may_leave = url, timeout, send_text_off_machine
        self.address = parse_address(url, send_text_off_machine=send_text_off_machine)
        if not 0 < timeout < 1e6:
            raise InputError("--llm_timeout", f"{timeout:g} is no time to wait", "Give a positive number of seconds")
        if model and is_cloud_model(model) and not self.may_leave:
            raise self._cloud_refusal(model)
        self._named, self._has_answered, self._thinking_tokens = model, False, 0
        self._hints = _NO_THINKING

    def _cloud_refusal(self, model: str) -> InputError:
        cure = f"Name a local model with --llm_model or, if you trust the cloud, add {LEAVE_FLAG}"
        return InputError(model, "this is a cloud model, so the text would leave this machine", cure)

    @cached_property
    def model(self) -> str:
        """The model's name, once the server has shown that it runs here."""
        name = self._named or self._only_model()
        if self.may_leave:
            return name
        # A copy of a cloud model can have any name. Ollama's own list tells.
        listed = self._request(f"{self.address.path.removesuffix('/v1')}/api/tags").rows("models")
        remote = {str(row.get("name")).lower() for row in listed if row.get("remote_host") or row.get("remote_model")}
        short = name.lower().removeprefix("registry.ollama.ai/").removeprefix("library/")
        if is_cloud_model(name) or remote & {short, f"{short}:latest"}:
            raise self._cloud_refusal(name)
        return name

    def _only_model(self) -> str:
        reply = self._request(f"{self.address.path}/models")
        self._require_success(reply, "")
        names = [str(row["id"]) for row in reply.rows("data") if "id" in row and "embed" not in str(row["id"]).lower()]
        names = [name for name in names if not is_cloud_model(name)] or names
        if not names:
            cure = "Load one, and check that the address ends in /v1"
            raise ServerError(self.url, "the server lists no model", cure)
        if len(names) > 1:
            raise InputError(self.url, "the server has several models", f"Add --llm_model, one of: {', '.join(names)}")
        return names[0]

    def _exchange(self, path: str, body: bytes | None) -> _Reply:
        address, deadline = self.address, time.monotonic() + self.timeout
        connect = HTTPSConnection if address.secure else HTTPConnection
        with closing(connect(address.host, address.port, timeout=self.timeout)) as connection:
            connection.connect()
            socket = connection.sock
            if not (self.may_leave or is_loopback(socket.getpeername()[0])):
                raise InputError(self.url, "this name leads to another machine", "Write 127.0.0.1 in its place")
            connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
            with connection.getresponse() as response:
                received = b""
                while chunk := response.read1(65536):
                    received += chunk
                    if time.monotonic() > deadline:
                        raise TimeoutError
                    if len(received) > _MOST_BYTES:
                        raise ServerError(self.url, "the server's answer does not end", "Check the address")
                return _Reply(response.status, received)

    def _request(self, path: str, payload: object = None) -> _Reply:
        body, pauses = json.dumps(payload).encode() if payload else None, list(_PAUSES)
        while True:
            try:
                reply = self._exchange(path, body)
            except TimeoutError as error:
                cause = f"the server gave no answer in {self.timeout:g} seconds"
                raise ServerError(self.url, cause, "Use a smaller model, or raise --llm_timeout") from error
            except (OSError, HTTPException) as error:
                if not (pauses and self._has_answered):
                    why = getattr(error, "strerror", None) or "it broke off, or does not speak HTTP"
                    cure = "Start the server, and check its address and port"
                    raise ServerError(self.url, f"cannot reach the server ({why})", cure) from error
            else:
                fails_now = self._has_answered and body and reply.status == HTTPStatus.INTERNAL_SERVER_ERROR
                if not (pauses and (reply.status in _BUSY or fails_now)):
                    return reply
            notices.info("The server is not ready. Trying again.")
            time.sleep(pauses.pop(0))

    def _require_success(self, reply: _Reply, sent: str) -> None:
        said = reply.json()
        error = said.get("error") if isinstance(said, dict) else None
        if reply.status == HTTPStatus.OK and not error:
            return
        if HTTPStatus.MULTIPLE_CHOICES <= reply.status < HTTPStatus.BAD_REQUEST:
            cause = "the server redirects, and the text follows no redirect"
            raise ServerError(self.url, cause, "Give the model's own address")
        if _OUT_OF_CONTEXT.search(reply.body.decode(errors="replace")):
            cure = "Give it 4096 tokens or more: llama-server -c 4096, or OLLAMA_CONTEXT_LENGTH=4096"
            raise ServerError(self.url, "the request does not fit the model's context", cure)
        message = " ".join(str(error.get("message", "") if isinstance(error, dict) else error or "").split())[:200]
        # An error may repeat the request, and standard error often ends up in a log.
        repeats = not message.isascii() or "\\u" in message or any(word in message for word in sent.split() if word[8:])
        cause = f"the server answered with error {reply.status}" + (f" ({message})" if message and not repeats else "")
        missing = reply.status == HTTPStatus.NOT_FOUND
        raise ServerError(self.url, cause, "Check the address and --llm_model" if missing else "See the server's log")

    def ask(
        self, instruction: str, text: str, *, temperature: float = 0.7, max_tokens: int = 1024, seed: int | None = None
    ) -> Answer:
        """One fresh conversation. The model's thinking is left out of the answer."""
        path = f"{self.address.path}/chat/completions"
        payload = {
            "model": self.model,
            "messages": [{"role": "system", "content": instruction}, {"role": "user", "content": text}],
            "temperature": temperature,
            "max_tokens": max_tokens + self._thinking_tokens,
            "stream": False,
        } | ({} if seed is None else {"seed": seed})
        reply = self._request(path, payload | self._hints)
        if self._hints and reply.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY):
            self._hints, reply = {}, self._request(path, payload)
        self._require_success(reply, text)
        choice = next(iter(reply.rows("choices")), {})
        message = choice.get("message")
        if not isinstance(message, dict) or not isinstance(content := message.get("content") or "", str):
            cure = "Check that it serves the OpenAI chat API at this address"
            raise ServerError(self.url, "the server's answer is not a chat completion", cure)
        self._has_answered, complete = True, choice.get("finish_reason") != "length"
        thought = message.get("reasoning_content") or message.get("reasoning") or _THOUGHT.search(content)
        if thought and not complete and not self._thinking_tokens:
            self._thinking_tokens = _THINKING_TOKENS
            return self.ask(instruction, text, temperature=temperature, max_tokens=max_tokens, seed=seed)
        return Answer(_THOUGHT.sub("", content).strip(), complete)
