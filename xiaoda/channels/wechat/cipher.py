"""The signatures and the encryption of WeChat's pushes."""

import hashlib
import os
import re
from base64 import b64decode, b64encode

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

from xiaoda.errors import XiaodaError

#: WeChat pads to the length of the key, which is twice that of AES's block.
_PADDING = PKCS7(256)
_SALT_BYTES, _LENGTH_BYTES = 16, 4


def signature(*parts: str) -> str:
    return hashlib.sha1("".join(sorted(parts)).encode()).hexdigest()


class MessageCipher:
    """AES-CBC over a salt, the message's length, the message and the account's AppID."""

    def __init__(self, aes_key: str, app_id: str) -> None:
        if not re.fullmatch("[A-Za-z0-9]{43}", aes_key):
            raise XiaodaError("wechat_aes_key must be the EncodingAESKey: 43 letters and digits.")
        key = b64decode(f"{aes_key}=")
        self._aes, self._app_id = Cipher(algorithms.AES(key), modes.CBC(key[:16])), app_id.encode()

    def encrypt(self, message: bytes) -> str:
        length = len(message).to_bytes(_LENGTH_BYTES, "big")
        padder, encryptor = _PADDING.padder(), self._aes.encryptor()
        padded = padder.update(os.urandom(_SALT_BYTES) + length + message + self._app_id)
        padded += padder.finalize()
        return b64encode(encryptor.update(padded) + encryptor.finalize()).decode()

    def decrypt(self, encrypted: str) -> bytes:
        """Raises `ValueError` if it was made with another key, or for another account."""
        unpadder, decryptor = _PADDING.unpadder(), self._aes.decryptor()
        padded = decryptor.update(b64decode(encrypted)) + decryptor.finalize()
        plain = (unpadder.update(padded) + unpadder.finalize())[_SALT_BYTES:]
        end = _LENGTH_BYTES + int.from_bytes(plain[:_LENGTH_BYTES], "big")
        if plain[end:] != self._app_id:
            raise ValueError("The message is for another account.")
        return plain[_LENGTH_BYTES:end]
