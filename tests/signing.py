"""Signs a PDF as a supervisor's own software would, with a throwaway certificate."""

import datetime
import functools
import io

from asn1crypto import keys
from asn1crypto import x509 as asn1_x509
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import signers
from pyhanko.stamp import StaticStampStyle
from pyhanko_certvalidator.registry import SimpleCertificateStore


@functools.cache
def _signer(name):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, now, now + datetime.timedelta(days=1))
    der = serialization.Encoding.DER
    return signers.SimpleSigner(
        asn1_x509.Certificate.load(builder.sign(key, hashes.SHA256()).public_bytes(der)),
        keys.PrivateKeyInfo.load(
            key.private_bytes(der, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        ),
        SimpleCertificateStore(),
    )


def sign(content, field, new_field=None, name=None):
    # No stamp text: pyHanko's default font is not embedded, which PDF/A forbids.
    signer = signers.PdfSigner(
        signers.PdfSignatureMetadata(field_name=field),
        _signer(f"Test {name or field}"),
        stamp_style=StaticStampStyle(),
        new_field_spec=new_field,
    )
    return signer.sign_pdf(IncrementalPdfFileWriter(io.BytesIO(content))).getvalue()
